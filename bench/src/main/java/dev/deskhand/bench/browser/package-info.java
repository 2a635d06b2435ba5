/** The browser tools beside Playwright MCP and agent-browser, all on the same Chromium. */
@NullMarked
package dev.deskhand.bench.browser;

import org.jspecify.annotations.NullMarked;
