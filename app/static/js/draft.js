// Every edit is kept in the browser until the server has it, and no longer than that. It is
// encrypted there, with a key that only its author's pages get.

import { bytesToHex, hexToBytes, managedNonce, xchacha20poly1305 } from "../vendor/cipher.js";
import { pause, send } from "./server.js";

const TYPING_PAUSE_MS = 800;
const { draftKey, clock } = document.querySelector("article").dataset;
const cipher = managedNonce(xchacha20poly1305)(hexToBytes(draftKey));
// Edits are dated by the server's clock, since devices' clocks disagree.
const clockOffset = Number(clock) - Date.now() / 1000;

export class Draft {
  constructor(url, onState) {
    Object.assign(this, { url, onState, name: `draft ${document.body.dataset.reader} ${url}` });
    addEventListener(
      "pagehide",
      () => this.unsent && send("PUT", url, this.unsent, { quiet: true }),
    );
    addEventListener("kreide:collect", ({ detail }) => this.unsent && detail.push(this.save()));
  }

  /** What an earlier visit could not send, if it is newer than what the server has. */
  recover(serverWritten) {
    try {
      const kept = JSON.parse(
        new TextDecoder().decode(cipher.decrypt(hexToBytes(localStorage[this.name]))),
      );
      if (kept.written > serverWritten) return kept.answer;
      localStorage.removeItem(this.name);
    } catch {
      // Nothing is kept, or it is from another server that once had this address.
    }
  }

  write(answer) {
    this.unsent = { answer, written: Date.now() / 1000 + clockOffset };
    this.onState("");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), TYPING_PAUSE_MS);
    localStorage[this.name] = bytesToHex(
      cipher.encrypt(new TextEncoder().encode(JSON.stringify(this.unsent))),
    );
  }

  async save() {
    clearTimeout(this.timer);
    const draft = this.unsent;
    for (let tries = 0; draft === this.unsent; tries++) {
      const { status } = await send("PUT", this.url, draft);
      if (draft !== this.unsent) return;
      if (status === 204) {
        this.unsent = null;
        localStorage.removeItem(this.name);
        return this.onState("saved");
      }
      this.onState("kept");
      if (status >= 400 && status < 500) return;
      await pause(tries);
    }
  }
}
