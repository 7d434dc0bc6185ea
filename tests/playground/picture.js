// Takes the README's screenshot: node picture.js OUTPUT

import { PAGE, launch, settled } from "./browser.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1440, height: 930 } });
await page.goto(PAGE);
await settled(page);
await page.screenshot({ path: process.argv[2] });
await browser.close();
