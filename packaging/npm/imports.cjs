// What bridge.c imports, in the form that Emscripten's linker reads. index.js sets `Module.host`.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  host_read: function (/** @type {number} */ path) {
    return Module["host"].read(path);
  },
  host_finish: function (/** @type {number} */ result) {
    Module["host"].finish(result);
  },
  host_decode: function (/** @type {number[]} */ ...parameters) {
    return Module["host"].decode(...parameters);
  },
});
