package dev.deskhand.desktop.wire;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.desktop.driver.Display;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.ElementTree;
import dev.deskhand.desktop.driver.Elements;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.InputAction;
import dev.deskhand.desktop.driver.InputGrab;
import dev.deskhand.desktop.driver.ProgramStatus;
import dev.deskhand.desktop.driver.ScreenLayout;
import dev.deskhand.desktop.driver.SystemPermissions;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.Windows.Change;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.ui.geometry.Point;
import dev.deskhand.ui.geometry.Rect;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.keys.Key;
import dev.deskhand.ui.keys.KeyChord;
import dev.deskhand.ui.keys.NamedKey;
import dev.deskhand.ui.tree.CellRange;
import dev.deskhand.ui.tree.Element;
import dev.deskhand.ui.tree.ElementRole;
import dev.deskhand.ui.tree.ElementState;
import dev.deskhand.ui.tree.TableCells;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategy;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedField;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;

/**
 * Every name in the executor's protocol, so that renaming Java code changes no message. A released name never changes.
 * A type that is not listed here cannot be sent.
 */
final class ProtocolNames {
    /**
     * A request's command or a value's {@code kind}, if it has one; then a name for each component of a record, or each
     * constant of an enum, in the order of their declaration. A component with a question mark came after the first
     * release: it is left out while it is null, empty, zero or false, and is read as null, zero or false when absent.
     */
    private static final Map<Class<?>, String> TYPES = Map.ofEntries(
            entry(ExecutorRequest.ListDisplays.class, "Displays:"),
            entry(ExecutorRequest.CaptureImage.class, "Photograph: area film seen"),
            entry(ExecutorRequest.Watch.class, "Watch: topic"),
            entry(ExecutorRequest.Validate.class, "Validate: gesture"),
            entry(ExecutorRequest.Perform.class, "Perform: action"),
            entry(ExecutorRequest.GetPointer.class, "Pointer:"),
            entry(ExecutorRequest.ListWindows.class, "ListWindows:"),
            entry(ExecutorRequest.GetWindow.class, "GetWindow: id"),
            entry(ExecutorRequest.WindowAt.class, "WindowAt: point"),
            entry(ExecutorRequest.Descends.class, "Descends: pid ancestor"),
            entry(ExecutorRequest.Focus.class, "Focus: id"),
            entry(ExecutorRequest.ChangeWindow.class, "ChangeWindow: id change"),
            entry(ExecutorRequest.Kill.class, "Kill: id"),
            entry(ExecutorRequest.AwaitProgram.class, "AwaitProgram: id work patience"),
            entry(ExecutorRequest.GetGrab.class, "Grab:"),
            entry(ProgramStatus.class, ": state window splash"),
            entry(ProgramStatus.State.class, ": IDLE WORKING UNRESPONSIVE UNKNOWN"),
            entry(ProgramStatus.Splash.class, ": NO LIKELY YES"),
            entry(InputGrab.class, ": windows keys clicks menu popUp"),
            entry(ExecutorRequest.ReadClipboard.class, "ReadClipboard:"),
            entry(ExecutorRequest.WriteClipboard.class, "WriteClipboard: text"),
            entry(ExecutorRequest.CheckPermissions.class, "CheckPermissions:"),
            entry(ExecutorRequest.RequestPermissions.class, "RequestPermissions:"),
            entry(ExecutorRequest.TreeSupport.class, "TreeSupport:"),
            entry(ExecutorRequest.ReadTree.class, "ReadTree: query"),
            entry(ExecutorRequest.ReadCells.class, "ReadCells: id range"),
            entry(ExecutorRequest.ReadSelectedText.class, "ReadSelectedText: ids"),
            entry(ExecutorRequest.ListVerbs.class, "Verbs: id"),
            entry(ExecutorRequest.PerformVerb.class, "Operate: id verb text"),
            entry(ExecutorRequest.CoverAt.class, "CoverAt: id point"),
            entry(ExecutorRequest.SelectText.class, "SelectText: id text earlier"),
            entry(ExecutorRequest.Launch.class, "Launch: application"),
            entry(Gesture.Move.class, "Move: to"),
            entry(Gesture.Click.class, "Click: at button clicks held"),
            entry(Gesture.Drag.class, "Drag: from to button duration held"),
            entry(Gesture.DragAlong.class, "DragAlong: path button duration held"),
            entry(Gesture.Prolonged.class, "Prolonged: gesture hold times"),
            entry(Gesture.Scroll.class, "Scroll: at direction ticks"),
            entry(Gesture.Type.class, "Type: text"),
            entry(Gesture.Press.class, "Press: chord"),
            entry(NamedKey.class, "NamedKey:"),
            entry(Key.Symbol.class, "Symbol: codePoint"),
            entry(Key.Other.class, "Other: name"),
            entry(ElementScope.Foreground.class, "Foreground:"),
            entry(ElementScope.AppNamed.class, "AppNamed: name"),
            entry(ElementScope.AppWithPid.class, "AppWithPid: pid"),
            entry(ElementScope.InWindow.class, "InWindow: id"),
            entry(ElementScope.Under.class, "Under: id"),
            entry(Change.Place.class, "Place: bounds"),
            entry(Change.State.class, "State: MINIMIZE MAXIMIZE RESTORE CLOSE"),
            entry(ExecutorHello.class, ": wire platform damage readsPointer run permissions"),
            entry(Point.class, ": x y"),
            entry(Rect.class, ": x y w h"),
            entry(Display.class, ": id x y width height scale primary name"),
            entry(ScreenLayout.class, ": displays window"),
            entry(ScreenCapturer.EncodeOptions.class, ": format longEdge quality"),
            entry(KeyChord.class, ": held key"),
            entry(InputAction.class, ": gesture window seen"),
            entry(Window.class, ": id title app pid bounds focused visible minimized maximized modal?"),
            entry(SystemPermissions.Granted.class, ": input capture instruction"),
            entry(DoctorFinding.class, ": level subject detail cure"),
            entry(TreeQuery.class, ": scope offscreen maxNodes maxDepth maxTime valued valueChars"),
            entry(ElementTree.class, ": app pid root window offscreen cuts partial?"),
            entry(ElementTree.Partial.class, ": id rest"),
            entry(CellRange.class, ": row column rows columns"),
            entry(TableCells.class, ": rows columns sheet headers values selection formulas"),
            entry(Element.class, ": id role name description value states bounds children"),
            entry(
                    ElementState.class,
                    ": ENABLED VISIBLE FOCUSED ACTIVE FOCUSABLE SELECTABLE SELECTED EDITABLE MODAL REQUIRED BUSY"
                            + " EXPANDABLE EXPANDED MINIMIZED MAXIMIZED FULLSCREEN CHECKABLE CHECKED MIXED PASSWORD SECRET FILLED"),
            entry(Gesture.Button.class, ": LEFT RIGHT MIDDLE"),
            entry(Gesture.Direction.class, ": UP DOWN LEFT RIGHT"),
            entry(Elements.Verb.class, ": INVOKE SET_VALUE TOGGLE SELECT EXPAND FOCUS REVEAL"),
            entry(ElementTree.Rest.class, ": READABLE UNEXPOSED MARGINS"),
            entry(ElementTree.Cut.class, ": NODES DEPTH TIME WITHHELD"),
            entry(ExecutorRequest.Topic.class, ": SCREEN WINDOWS ELEMENTS"),
            entry(DoctorFinding.Level.class, ": OK LIMITED BROKEN"),
            entry(Failure.Sent.class, ": NOTHING UNKNOWN SOMETHING"),
            entry(ImageFormat.class, ": PNG JPEG"));

    private ProtocolNames() {}

    /** Has a mapper use these names in place of Java's. */
    static JsonMapper.Builder appliedTo(JsonMapper.Builder mapper) {
        return mapper.propertyNamingStrategy(new FieldNames()).annotationIntrospector(new TagsAndConstants());
    }

    static String tagOf(Class<?> type) {
        return entryFor(type).split(":", -1)[0];
    }

    static String nameOf(Enum<?> constant) {
        // Users write roles and keys in selectors and chords, which fixes their spelling.
        return constant instanceof ElementRole || constant instanceof NamedKey
                ? constant.toString().toUpperCase(Locale.ROOT)
                : membersOf(constant.getDeclaringClass()).get(constant.ordinal());
    }

    static <E extends Enum<E>> Optional<E> constantNamed(Class<E> type, String name) {
        return Stream.of(type.getEnumConstants())
                .filter(constant -> nameOf(constant).equals(name))
                .findFirst();
    }

    static List<String> membersOf(Class<?> type) {
        return Stream.of(entryFor(type).replace("?", "").split(" ")).skip(1).toList();
    }

    private static boolean isOptional(AnnotatedMember member, String component) {
        Class<?> record = member.getDeclaringClass();
        return record.isRecord()
                && Stream.of(record.getRecordComponents())
                        .anyMatch(one -> one.getName().equals(component))
                && entryFor(record).contains(" " + fieldOf(member, component) + "?");
    }

    private static String fieldOf(AnnotatedMember member, String component) {
        Class<?> record = member.getDeclaringClass();
        if (!record.isRecord()) {
            // Jackson also asks about the members of enums, and writes none of them.
            return component;
        }
        List<String> components = Stream.of(record.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        return membersOf(record).get(components.indexOf(component));
    }

    private static String entryFor(Class<?> type) {
        return requireNonNull(TYPES.get(type), () -> type + " lacks a name in the protocol");
    }

    private static final class FieldNames extends PropertyNamingStrategy {
        @Override
        public String nameForField(MapperConfig<?> config, AnnotatedField field, String name) {
            return fieldOf(field, name);
        }

        @Override
        public String nameForGetterMethod(MapperConfig<?> config, AnnotatedMethod accessor, String name) {
            return fieldOf(accessor, name);
        }

        @Override
        public String nameForConstructorParameter(MapperConfig<?> config, AnnotatedParameter parameter, String name) {
            return fieldOf(parameter, name);
        }
    }

    private static final class TagsAndConstants extends JacksonAnnotationIntrospector {
        @Override
        public @Nullable Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
            if (member instanceof AnnotatedParameter parameter
                    && member.getDeclaringClass().isRecord()) {
                RecordComponent[] components = member.getDeclaringClass().getRecordComponents();
                return parameter.getIndex() < components.length
                        && !isOptional(member, components[parameter.getIndex()].getName());
            }
            return null;
        }

        @Override
        public JsonInclude.Value findPropertyInclusion(MapperConfig<?> config, Annotated annotated) {
            return annotated instanceof AnnotatedMethod accessor && isOptional(accessor, accessor.getName())
                    ? JsonInclude.Value.construct(JsonInclude.Include.NON_DEFAULT, JsonInclude.Include.ALWAYS)
                    : super.findPropertyInclusion(config, annotated);
        }

        @Override
        public @Nullable String findTypeName(MapperConfig<?> config, AnnotatedClass type) {
            return type.getRawType().isInterface() ? null : tagOf(type.getRawType());
        }

        @Override
        public String[] findEnumValues(
                MapperConfig<?> config, AnnotatedClass type, Enum<?>[] constants, String[] names) {
            return Stream.of(constants).map(ProtocolNames::nameOf).toArray(String[]::new);
        }
    }
}
