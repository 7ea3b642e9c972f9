// What bridge.c imports, in the form that Emscripten's linker reads. index.js sets `Module.host`.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  host_read: function (/** @type {number[]} */ ...parameters) {
    return Module["host"].read(parameters[1], parameters[2], parameters[3]);
  },
  host_decode: function (/** @type {number[]} */ ...parameters) {
    return Module["host"].decode(...parameters);
  },
});
