// The text of a user's file.

/**
 * Unlike `Blob.text`, a `FileReader` honours the byte-order mark of UTF-16.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
