// Loaded on first use. From source it is an ES module, and in the bundle the function itself.
module.exports = () => {
  const loaded = require('string-width');
  return loaded.default ?? loaded;
};
