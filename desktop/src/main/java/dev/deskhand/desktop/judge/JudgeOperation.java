package dev.deskhand.desktop.judge;

/** What a judge can choose. */
public enum JudgeOperation {
    CLICK("Press, toggle or select one element"),
    TYPE_TEXT("Put one of the named inputs into a text field"),
    WAIT("The program is still working; look again shortly"),
    DONE("The tree shows that the goal is reached"),
    BLOCKED("No offered step brings the goal nearer");

    private final String meaning;

    JudgeOperation(String meaning) {
        this.meaning = meaning;
    }

    public String meaning() {
        return meaning;
    }

    public boolean hasTarget() {
        return this == CLICK || this == TYPE_TEXT;
    }
}
