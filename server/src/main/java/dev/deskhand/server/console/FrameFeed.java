package dev.deskhand.server.console;

/** Sends one page the pictures of what it watches, one each time that it asks. */
interface FrameFeed {
    void next();

    void close();
}
