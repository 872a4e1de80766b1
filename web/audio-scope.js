// The generated bindings make a text decoder and an encoder as they load, and an audio worklet has neither. The mixer
// passes no text, so these are never used.

Object.assign(globalThis, {
  TextDecoder: class {
    decode() {}
  },
  TextEncoder: class {},
});
