// `require` is the one way to load a module on first use, synchronously, both from source and in a bundle.
module.exports = () => require('re2js');
