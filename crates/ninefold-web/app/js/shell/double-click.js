// The first half of a double click may put another control, or a dialog's backdrop, under the pointer.
// The second half was not meant for that.

const CONTROLS = "button, a, label, summary, dialog";
/** In pixels. Quick taps on neighbouring keys also count as double, but lie further apart. */
const SLOP = 10;

export function ignoreStrayClicks() {
  /** @type {{ control: Element | null, x: number, y: number }} */
  let first = { control: null, x: 0, y: 0 };
  const guard = (/** @type {MouseEvent} */ event) => {
    const { target, detail, type, clientX: x, clientY: y } = event;
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    if (detail > 1 && Math.hypot(x - first.x, y - first.y) < SLOP) {
      if (!control || control === first.control) return;
      event.preventDefault();
      event.stopPropagation();
    } else if (type === "mousedown") first = { control, x, y };
  };
  addEventListener("mousedown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}
