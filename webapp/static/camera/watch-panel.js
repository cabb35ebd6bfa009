// What stands in the way of watching, shown and spoken: trouble with the camera or the app, or else its question.

import { one, word } from "../core/dom.js";
import { speak } from "./watch-voice.js";

/** A question whose words keep changing is spoken only this often. */
const RESPEAK_SECONDS = 10;

/** @typedef {{text: string, html: string, wait: number, topic: string}} Question */

export class Panel {
  element = one(document, "#watch-question");
  figure = one(document, "#watch-camera");
  troubles = { camera: "", reader: "" };
  /** @type {Question | null} */
  question = null;
  /** When the question's topic came up, by the camera's clock. */
  since = 0;
  /** The question as it was last spoken, while one is shown. @type {{text: string, at: number} | null} */
  asked = null;
  html = "";

  get trouble() {
    return this.troubles.camera || this.troubles.reader;
  }

  /** What it now says, for a player who asks to hear it again. */
  get text() {
    return this.trouble || (this.asked && this.question?.text) || "";
  }

  /**
   * @param {"camera" | "reader"} source
   * @param {string} text "" once it is over.
   */
  setTrouble(source, text) {
    const before = this.trouble;
    this.troubles[source] = text;
    if (this.trouble === before) return;
    speak(this.trouble || word("watching_again"));
    this.mark("", word(this.trouble ? "not_watching" : "watching_again"));
    this.draw();
  }

  /**
   * @param {string} svg To lay over the camera's picture.
   * @param {string} caption
   */
  mark(svg, caption) {
    one(this.figure, "[data-sight]").innerHTML = svg;
    one(this.figure, "figcaption").textContent = caption;
  }

  /**
   * @param {Question | null} question
   * @param {number} seconds The time of the frame that raised it.
   */
  setQuestion(question, seconds) {
    if (question?.topic !== this.question?.topic) Object.assign(this, { since: seconds, asked: null });
    this.question = question;
    this.draw();
  }

  /**
   * Puts the question once it has lasted: most pass by themselves as the deal goes on.
   * @param {number} seconds How far the reader has got.
   */
  askIfDue(seconds) {
    const { question, asked } = this;
    if (!question || this.trouble || seconds - this.since < question.wait) return;
    if (asked && (asked.text === question.text || seconds - asked.at < RESPEAK_SECONDS)) return;
    this.asked = { text: question.text, at: seconds };
    speak(question.text);
    this.draw();
  }

  draw() {
    const html = this.trouble ? this.troubleHtml() : (this.asked && this.question?.html) || "";
    if (html !== this.html) this.element.innerHTML = this.html = html;
  }

  troubleHtml() {
    const notice = Object.assign(document.createElement("p"), { className: "notice error", role: "alert" });
    const restart = Object.assign(document.createElement("button"), { type: "button", name: "restart" });
    notice.textContent = this.trouble;
    restart.textContent = word("restart_camera");
    return notice.outerHTML + (this.troubles.camera ? restart.outerHTML : "");
  }
}
