// Selenium's types name its folders, but an ES module must import a file.
declare module "selenium-webdriver/http/index.js" {
  export * from "selenium-webdriver/http";
}

declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}

declare module "selenium-webdriver/net/portprober.js" {
  export function findFreePort(): Promise<number>;
}
