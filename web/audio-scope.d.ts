// The globals of an audio worklet, which TypeScript's library for pages lacks.

declare global {
  const sampleRate: number;
  const currentTime: number;
  class AudioWorkletProcessor {
    readonly port: MessagePort;
  }
  function registerProcessor(
    name: string,
    processor: new (options: AudioWorkletNodeOptions) => AudioWorkletProcessor,
  ): void;
}

export {};
