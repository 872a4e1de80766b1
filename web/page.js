// The page's own elements and words. They are needed before the program has loaded, so they are not in its catalogue.

const WORDS = {
  en: {
    loading: "Loading…",
    lighting: "Lighting the lanterns…",
    recovering: "The graphics were interrupted. Waiting for them to return…",
    noGraphics:
      "This browser offers neither WebGPU nor WebGL2. Turn on its hardware acceleration, or try an up-to-date browser.",
    failed: "The program has stopped. Reload the page to start it again.",
    enterVr: "Enter VR",
    noVr: "The headset could not be used:",
    tilt: "Steer by tilting",
    noTilt: "The browser does not allow this page to read the tilt.",
    foreign: "only a replay on this site can be opened by a link",
    tooLarge: "it is larger than the 256 MB that can be opened in a browser",
  },
  ja: {
    loading: "読み込み中…",
    lighting: "提灯に火を入れています…",
    recovering: "描画が中断されました。復帰を待っています…",
    noGraphics:
      "このブラウザーでは WebGPU も WebGL2 も使えません。ハードウェアアクセラレーションを有効にするか、新しいブラウザーでお試しください。",
    failed: "プログラムが停止しました。ページを再読み込みしてください。",
    enterVr: "VRで始める",
    noVr: "ヘッドセットを使えませんでした：",
    tilt: "傾けて操作",
    noTilt: "ブラウザーが傾きの読み取りを許可していません。",
    foreign: "リンクで開けるのは、このサイトにあるリプレイだけです",
    tooLarge: "ブラウザーで開ける 256 MB を超えています",
  },
};

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no #${id}`);
}

export const stage = element("stage", HTMLElement);
export const typing = element("typing", HTMLInputElement);
export const buttons = element("buttons", HTMLElement);
export const tiltButton = element("tilt", HTMLButtonElement);
export const vrButton = element("enter-vr", HTMLButtonElement);
export const progress = element("progress", HTMLProgressElement);
const cover = element("cover", HTMLElement);
const message = element("message", HTMLElement);

export let words = WORDS.en;

/** @param {string} tag */
export function setLanguage(tag) {
  const language = tag.startsWith("ja") ? "ja" : "en";
  words = WORDS[language];
  document.documentElement.lang = language;
  tiltButton.textContent = words.tilt;
  vrButton.textContent = words.enterVr;
}

/**
 * Covers the picture with a message. With none, uncovers it.
 * @param {string | null} text
 */
export function announce(text) {
  cover.hidden = text === null;
  message.textContent = text;
}
