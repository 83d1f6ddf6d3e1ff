const WINDOWS_ROOT = /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\)/;

/** The drive or the two backslashes with which an absolute Windows path starts, on any platform. */
export function windowsRootOf(path: string): string | undefined {
  return WINDOWS_ROOT.exec(path)?.[0];
}

export function isWindowsPath(path: string): boolean {
  return WINDOWS_ROOT.test(path);
}
