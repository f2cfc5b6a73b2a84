/** What the shell, its frame and its workers pass to each other. */

/**
 * @typedef {object} Release What the builder says about the files that it made. Addresses are absolute.
 * @property {string} folder of our own files, without a final slash. All pages' addresses start with it.
 * @property {string} runtime the folder of Pyodide and the libraries, likewise
 * @property {Record<string, number>} sizes in bytes, of the large files by their names
 * @property {{name: string, bytes: number, parts: number[]}} typesetter its file, which lies beside the two folders
 * @property {string} server where friends play, or empty
 */

/**
 * @typedef {object} Question A request to the pages.
 * @property {string} method
 * @property {string} address without the release's folder
 * @property {Uint8Array} body
 * @property {string} language a list, as in the header `Accept-Language`
 * @property {boolean} asPage whether an error is to be told as a page
 */

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {[string, string][]} headers
 * @property {Uint8Array<ArrayBuffer>} body
 */

/** @typedef {"full" | "refused" | "newer" | ""} StorageTrouble Empty while all is stored. */

/**
 * @typedef {object} Shell What the shell does for the page in its frame.
 * @property {string} html of the page
 * @property {string} address of the page, absolute
 * @property {(address: string, method: string, body: Uint8Array) => Promise<Answer>} ask
 * @property {(address: string, hear: (news: string | undefined) => void) => () => void} listen until the result is called
 * @property {(address: string, how?: {method?: string, body?: Uint8Array, download?: string}) => void} go
 * @property {() => void} reload
 * @property {() => void} moved says that the page has changed its own address or its title
 * @property {() => void} loaded
 */

export {};
