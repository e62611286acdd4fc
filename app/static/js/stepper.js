// Back and forward buttons round a slider, for the steps of a figure or of a program.

class Stepper extends HTMLElement {
  connectedCallback() {
    const slider = this.querySelector("input");
    const [back, forward] = this.querySelectorAll("button");
    const move = (by) => {
      slider.valueAsNumber += by;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    };
    back.onclick = () => move(-1);
    forward.onclick = () => move(1);
    back.onkeydown = forward.onkeydown = ({ key }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (by) move(by);
    };
    slider.oninput = () => {
      const step = slider.valueAsNumber;
      // Not `disabled`, which would throw the keyboard's focus off the button.
      back.ariaDisabled = step === 0;
      forward.ariaDisabled = step === Number(slider.max);
      slider.ariaValueText = `${step + 1} / ${Number(slider.max) + 1}`;
      this.querySelector(".count").textContent = slider.ariaValueText;
      this.querySelectorAll(".captions > *").forEach((caption, index) => {
        caption.classList.toggle("current", index === step);
      });
    };
    slider.oninput();
  }
}

customElements.define("kreide-stepper", Stepper);
