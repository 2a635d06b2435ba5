package dev.deskhand.acceptance.drivers;

import static dev.deskhand.drivers.common.TestDesktop.soon;
import static dev.deskhand.testkit.TestWaits.patiently;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.desktop.driver.Desktop;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Elements.Verb;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.testkit.ScratchUser;
import dev.deskhand.testkit.TestDisplay;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The place of every visible control of real programs is checked against what the programs draw. */
@Tag("heavy")
class BoundsSweepIT {
    /** Switches off what would draw by itself near a control. */
    private static final String CALM = "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n";

    private static final Rect SCREEN = new Rect(0, 0, 1800, 1100);

    private static final Point RESTING = new Point(SCREEN.w() / 2, 2);

    private enum Verdict {
        /** As the program reports it. */
        RIGHT,
        CORRECTED,
        REFUSED,
        WRONG
    }

    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    private final TestDisplay display = TestDisplay.start(scratch, SCREEN.w(), SCREEN.h());

    @ParameterizedTest
    @Timeout(900)
    @CsvSource({
        "gtk3-widget-factory, checkbutton, 60",
        "gtk4-widget-factory, checkbutton, 60",
        "featherpad, Options, 20",
        "soffice --nologo --norestore --writer, Italic, 60"
    })
    void noControlIsElsewhereThanItsBounds(String command, String landmark, int fewest) {
        List.of("gtk-3.0", "gtk-4.0")
                .forEach(kit -> ScratchUser.write(scratch.home().resolve(".config/" + kit + "/settings.ini"), CALM));
        display.start(
                "sh",
                "-c",
                "GSK_RENDERER=cairo QT_LINUX_ACCESSIBILITY_ALWAYS_ON=1 SAL_USE_VCLPLUGIN=gtk3 exec " + command);
        try (Desktop desktop = TestDrivers.on(scratch, display).desktop()) {
            Element program = awaitControls(desktop, landmark);
            if (command.equals("featherpad")) {
                Element menus = desktop.elements()
                        .read(TreeQuery.of(new ElementScope.Foreground()).withOffscreen(true), soon())
                        .root();
                Element item = menus.stream()
                        .filter(one -> one.name().equals("Preferences"))
                        .findFirst()
                        .orElseThrow();
                desktop.elements().perform(item.id(), Verb.INVOKE, "", soon());
                program = awaitControls(desktop, "Do not show toolbar");
            } else if (command.startsWith("soffice")) {
                // Its bounds are wrong from when its window moves until the pointer enters it.
                desktop.input().send(new Gesture.Move(RESTING), soon());
                long id = desktop.windows().list(soon()).windows().getFirst().id();
                desktop.windows().change(id, new Windows.Change.Place(new Rect(60, 70, 1700, 900)), soon());
                program = awaitControls(desktop, landmark);
            }
            Element window = program.children().stream()
                    .filter(top -> top.is(ElementState.ACTIVE))
                    .findFirst()
                    .orElseThrow();
            var witness = new PixelWitness(desktop, SCREEN);
            var verdicts = new EnumMap<Verdict, List<String>>(Verdict.class);
            var evidence = new EnumMap<PixelWitness.Evidence, Integer>(PixelWitness.Evidence.class);
            List<Element> controls =
                    window.stream().filter(BoundsSweepIT::isControl).toList();
            // LibreOffice learns where it is once the pointer has been in it, so it is asked first.
            Map<String, Rect> claims = controls.stream().collect(Collectors.toMap(Element::id, this::reported));
            for (Element control : controls) {
                Verdict verdict = Verdict.REFUSED;
                Rect bounds = control.bounds();
                if (bounds != null
                        && desktop.elements()
                                .coverAt(control.id(), bounds.center(), soon())
                                .isEmpty()) {
                    PixelWitness.Evidence found = witness.of(bounds, RESTING);
                    evidence.merge(found, 1, Integer::sum);
                    verdict = found == PixelWitness.Evidence.NONE
                            ? Verdict.WRONG
                            : claims.get(control.id()).intersection(bounds).equals(Optional.of(bounds))
                                    ? Verdict.RIGHT
                                    : Verdict.CORRECTED;
                }
                verdicts.computeIfAbsent(verdict, _ -> new ArrayList<>()).add(control + " " + bounds);
            }
            var counts = new EnumMap<Verdict, Integer>(Verdict.class);
            verdicts.forEach((verdict, those) -> counts.put(verdict, those.size()));
            System.out.printf(
                    "%s: %s, shown by %s; refused: %s%n",
                    command, counts, evidence, verdicts.getOrDefault(Verdict.REFUSED, List.of()));
            assertThat(controls).hasSizeGreaterThanOrEqualTo(fewest);
            assertThat(verdicts.getOrDefault(Verdict.WRONG, List.of())).isEmpty();
            assertThat(verdicts.getOrDefault(Verdict.REFUSED, List.of())).hasSizeLessThan(controls.size() / 10);
            if (command.startsWith("soffice")) {
                Rect tooHigh = requireNonNull(named(window, landmark).bounds()).movedBy(new Point(0, -25));
                assertThat(witness.of(tooHigh, RESTING))
                        .as("the witness sees through a wrong place")
                        .isEqualTo(PixelWitness.Evidence.NONE);
            }
        }
    }

    private static boolean isControl(Element element) {
        ElementRole role = element.role();
        return element.is(ElementState.VISIBLE)
                && (role.isPressed()
                        || role == ElementRole.TEXT_FIELD
                        || role == ElementRole.SPIN_BUTTON
                        || role == ElementRole.COMBO_BOX
                        || role == ElementRole.SLIDER
                        || role == ElementRole.MENU);
    }

    private static Element named(Element root, String name) {
        return root.stream()
                .filter(element -> element.name().equals(name) && isControl(element))
                .findFirst()
                .orElseThrow();
    }

    private static Element awaitControls(Desktop desktop, String landmark) {
        TreeQuery query = TreeQuery.of(new ElementScope.Foreground()).within(Duration.ofMinutes(1));
        patiently()
                .ignoreExceptions()
                .untilAsserted(
                        () -> named(desktop.elements().read(query, soon()).root(), landmark));
        var _ = desktop.windows().awaitProgram(null, Duration.ofSeconds(3), Duration.ofSeconds(20), soon());
        return desktop.elements().read(query, soon()).root();
    }

    /** The place on the screen that the program itself gives, asked with another client. */
    private Rect reported(Element control) {
        String bus = display.run(
                        "gdbus",
                        "call",
                        "-e",
                        "-d",
                        "org.a11y.Bus",
                        "-o",
                        "/org/a11y/bus",
                        "-m",
                        "org.a11y.Bus.GetAddress")
                .split("'", -1)[1];
        String[] id = control.id().split(" ", -1);
        String answer = display.run(
                "gdbus",
                "call",
                "-a",
                bus,
                "-d",
                id[1],
                "-o",
                id[2],
                "-m",
                "org.a11y.atspi.Component.GetExtents",
                "uint32 0");
        int[] box = Pattern.compile("-?\\d+")
                .matcher(answer)
                .results()
                .mapToInt(number -> Integer.parseInt(number.group()))
                .toArray();
        return new Rect(box[0], box[1], box[2], box[3]);
    }
}
