/**
 * Whether `ninefold serve` is behind this page. The static site's build replaces this file.
 * @type {boolean}
 */
export const hasServer = true;
