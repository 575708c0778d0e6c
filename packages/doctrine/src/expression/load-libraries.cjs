// Loaded on first use, as in load-re2.cjs. The parser of commits can only be imported, hence the second file.
module.exports = () => require('./libraries.mjs');
