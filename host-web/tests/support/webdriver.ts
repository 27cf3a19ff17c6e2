// The system's Firefox and WebKit, through WebDriver. Playwright can drive only its own builds of them.
import { Capabilities, WebDriver } from "selenium-webdriver";
import * as firefox from "selenium-webdriver/firefox.js";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

/** No telemetry, updates or background requests. The tests' server has an address, so no name need resolve. */
const OFFLINE_PREFERENCES = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.update.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

function startFirefox(): WebDriver {
  const options = new firefox.Options();
  options.setBinary(process.env.FIREFOX ?? "/usr/bin/firefox-esr");
  options.addArguments("--headless");
  for (const [name, value] of Object.entries(OFFLINE_PREFERENCES)) options.setPreference(name, value);
  // A driver that is named is never downloaded.
  const service = new firefox.ServiceBuilder(process.env.GECKODRIVER ?? "geckodriver");
  // Without this, a release of Firefox ignores the preference for its settings server.
  service.setEnvironment({ ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" });
  return firefox.Driver.createSession(options, service.build());
}

/** WebKitGTK's MiniBrowser, which needs a display. It has no telemetry or updates. */
async function startWebKit(): Promise<WebDriver> {
  const port = await findFreePort();
  const env = { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const service = new DriverService("WebKitWebDriver", { port, loopback: true, args: [`--port=${port}`], env });
  const executor = new Executor(new HttpClient(await service.start()));
  return WebDriver.createSession(executor, new Capabilities(), () => service.kill());
}

export const BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };
