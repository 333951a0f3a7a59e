/** Why a call failed. A failed call changes nothing. */
export class FlexError extends Error {
  /**
   * @param {string} code a FLEX_ERROR_ name: "illegal", "malformed", "unknown-game"...
   * @param {string} message
   * @param {number | null} offset the byte of the caller's text where the fault starts
   * @param {{key: string, arguments: string[]}} cause
   */
  constructor(code, message, offset = null, cause = { key: "", arguments: [] }) {
    super(message);
    this.name = "FlexError";
    this.code = code;
    this.offset = offset;
    /** For a refused move, position, option or game id: the cause, as in a Message. */
    this.key = cause.key;
    this.arguments = cause.arguments;
  }
}
