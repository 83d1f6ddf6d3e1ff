/** Whether an absolute path starts with a drive or a network share, on any platform. */
export function isWindowsPath(path: string): boolean {
  return /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/.test(path);
}
