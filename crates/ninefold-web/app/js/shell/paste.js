// Texts and files that are pasted or dropped anywhere on the page.

/**
 * @param {(source: string | File) => unknown} open
 * @param {AbortSignal} signal
 */
export function onPasteOrDrop(open, signal) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const take = (event, data) => {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    const source = data?.files[0] ?? (isTyping ? "" : data?.getData("text/plain"));
    if (!source) return;
    event.preventDefault();
    open(source);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData), { signal });
  addEventListener("drop", (event) => take(event, event.dataTransfer), { signal });
  addEventListener("dragover", (event) => event.preventDefault(), { signal });
}
