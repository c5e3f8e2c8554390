// What the Grade tab asks of the browser.
export {};
