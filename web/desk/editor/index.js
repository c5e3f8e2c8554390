// What the Write and Check tabs ask of the browser.
export {};
