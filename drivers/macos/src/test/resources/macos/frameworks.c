/*
 * Stands in for macOS's frameworks, with the argument types of their headers. It writes down what it is given, counts
 * the objects that are alive, and notes each misuse for which the real ones would end the process.
 */
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { double x, y; } Pair;
typedef struct { Pair origin, size; } Box;
typedef struct { long location, length; } Range;
enum { STRING = 1, BOOLEAN, NUMBER, ARRAY, DICTIONARY, ELEMENT, VALUE, OTHER };
typedef struct Object {
    long type, count, id;
    atomic_long references;
    uint16_t *units;
    struct Object *items[16], *keys[16];
    Pair pair;
    uint32_t *pixels;
    char words[128];
} Object, *Ref;

static char journal[8192];
static atomic_long alive;
static _Thread_local bool on_main;

static void note(const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    vsnprintf(journal + strlen(journal), sizeof journal - strlen(journal), format, rest);
    va_end(rest);
    strncat(journal, "\n", sizeof journal - strlen(journal) - 1);
}
void take_journal(char *into) { strcpy(into, journal); journal[0] = 0; }
long objects_alive(void) { return alive; }
static void need_main(const char *what) { if (!on_main) note("FATAL: %s off the main queue", what); }

/* Core Foundation. Nothing is freed, so that a use after the last release can be noted. */
static Ref make(long type) { Ref made = calloc(1, sizeof *made); made->type = type; made->references = 1; alive++; return made; }
static Ref live(Ref object) { if (object->references <= 0) note("FATAL: use after release"); return object; }
Ref CFRetain(Ref object) { live(object)->references++; return object; }
void CFRelease(Ref object) {
    if (--live(object)->references > 0) return;
    alive--;
    for (int at = 0; at < 16; at++) {
        if (object->items[at]) CFRelease(object->items[at]);
        if (object->keys[at]) CFRelease(object->keys[at]);
    }
}
static Object yes = {BOOLEAN, 1, 0, 1 << 30}, no = {BOOLEAN, 0, 0, 1 << 30};
Ref kCFBooleanTrue = &yes, kCFBooleanFalse = &no;
char kCFTypeArrayCallBacks, kCFTypeDictionaryKeyCallBacks, kCFTypeDictionaryValueCallBacks;
unsigned long CFGetTypeID(Ref object) { return live(object)->type; }
unsigned long CFStringGetTypeID(void) { return STRING; }
unsigned long CFBooleanGetTypeID(void) { return BOOLEAN; }
unsigned long CFNumberGetTypeID(void) { return NUMBER; }
unsigned long CFArrayGetTypeID(void) { return ARRAY; }
unsigned long CFDictionaryGetTypeID(void) { return DICTIONARY; }
unsigned long CFHash(Ref object) { return live(object)->id; }
unsigned char CFEqual(Ref one, Ref other) { return live(one)->id == live(other)->id; }
unsigned char CFBooleanGetValue(Ref flag) { return flag->count; }
Ref CFStringCreateWithCharacters(Ref allocator, const uint16_t *units, long count) {
    Ref text = make(STRING);
    text->count = count;
    text->units = memcpy(malloc(2 * count + 2), units, 2 * count);
    for (int at = 0; at < count && at < 127; at++) text->words[at] = units[at] < 128 ? units[at] : '?';
    return text;
}
long CFStringGetLength(Ref text) { return live(text)->count; }
void CFStringGetCharacters(Ref text, Range range, uint16_t *into) { memcpy(into, text->units + range.location, 2 * range.length); }
static Ref string(const char *ascii) {
    uint16_t units[128];
    for (size_t at = 0; at < strlen(ascii); at++) units[at] = ascii[at];
    return CFStringCreateWithCharacters(NULL, units, strlen(ascii));
}
static Ref number(double value) { Ref made = make(NUMBER); made->pair.x = value; sprintf(made->words, "%g", value); return made; }
Ref CFNumberCreate(Ref allocator, long type, const void *value) { return type == 13 ? number(*(double *) value) : NULL; }
unsigned char CFNumberGetValue(Ref object, long type, void *into) { if (type == 13) *(double *) into = object->pair.x; return 1; }
static Ref add(Ref into, const char *key, Ref item) {
    into->keys[into->count] = key ? string(key) : NULL;
    into->items[into->count++] = item;
    return into;
}
Ref CFArrayCreate(Ref allocator, Ref *items, long count, void *callbacks) {
    Ref array = make(ARRAY);
    for (int at = 0; at < count; at++) add(array, NULL, CFRetain(items[at]));
    return callbacks == &kCFTypeArrayCallBacks ? array : NULL;
}
long CFArrayGetCount(Ref array) { return live(array)->count; }
Ref CFArrayGetValueAtIndex(Ref array, long at) { return live(array)->items[at]; }
Ref CFDictionaryCreate(Ref allocator, Ref *keys, Ref *values, long count, void *for_keys, void *for_values) {
    Ref made = make(DICTIONARY);
    for (int at = 0; at < count; at++) add(made, keys[at]->words, CFRetain(values[at]));
    return for_keys == &kCFTypeDictionaryKeyCallBacks && for_values == &kCFTypeDictionaryValueCallBacks ? made : NULL;
}
long CFDictionaryGetCount(Ref dictionary) { return live(dictionary)->count; }
void CFDictionaryGetKeysAndValues(Ref from, Ref *keys, Ref *values) {
    for (int at = 0; at < from->count; at++) keys[at] = from->keys[at], values[at] = from->items[at];
}
const void *CFDataGetBytePtr(Ref data) { return data->words; }

/* Core Graphics: two displays, of which the main one has twice as many pixels as points. */
static Object srgb = {STRING, .references = 1, .words = "sRGB"};
Ref kCGColorSpaceSRGB = &srgb;
bool CGPreflightScreenCaptureAccess(void) { return true; }
bool CGRequestScreenCaptureAccess(void) { note("prompt for capture"); return false; }
Ref CGSessionCopyCurrentDictionary(void) { return add(make(DICTIONARY), "CGSSessionScreenIsLocked", CFRetain(&no)); }
uint32_t CGMainDisplayID(void) { return 0x80000005; }
int32_t CGGetActiveDisplayList(uint32_t most, uint32_t *ids, uint32_t *count) { ids[0] = 9; ids[1] = CGMainDisplayID(); *count = 2; return 0; }
Box CGDisplayBounds(uint32_t id) { return id == 9 ? (Box) {{-200, 10}, {200, 150}} : (Box) {{0, 0}, {8, 6}}; }
Ref CGDisplayCopyDisplayMode(uint32_t id) { return id == 9 ? NULL : make(OTHER); }
size_t CGDisplayModeGetWidth(Ref mode) { return 8; }
size_t CGDisplayModeGetPixelWidth(Ref mode) { return 16; }
static Ref window(double id, double alpha) {
    Ref box = add(add(add(add(make(DICTIONARY), "X", number(-10)), "Y", number(30)), "Width", number(400)), "Height", number(300));
    Ref made = add(add(add(make(DICTIONARY), "kCGWindowNumber", number(id)), "kCGWindowBounds", box), "kCGWindowAlpha", number(alpha));
    add(add(add(made, "kCGWindowOwnerName", string("Editor")), "kCGWindowOwnerPID", number(77)), "kCGWindowLayer", number(3));
    return add(made, "kCGWindowIsOnscreen", CFRetain(&yes));
}
Ref CGWindowListCopyWindowInfo(uint32_t options, uint32_t relative) {
    note("windows %u %u", options, relative);
    return add(add(make(ARRAY), NULL, window(41, 1)), NULL, window(42, 0));
}
Ref CGColorSpaceCreateWithName(Ref name) { return name == &srgb ? make(OTHER) : NULL; }
Ref CGBitmapContextCreate(void *data, size_t width, size_t height, size_t bits, size_t stride, Ref space, uint32_t info) {
    Ref context = make(OTHER);
    note("bitmap %zux%zu bits %zu stride %zu info %#x", width, height, bits, stride, info);
    context->pixels = calloc(height, stride);
    return context;
}
void *CGBitmapContextGetData(Ref context) { return live(context)->pixels; }
void CGContextDrawImage(Ref context, Box box, Ref image) {
    note("draw %s at %g,%g %gx%g", live(image)->words, box.origin.x, box.origin.y, box.size.x, box.size.y);
    for (int at = 0; at < box.size.x * box.size.y; at++) context->pixels[at] = at;
}
#define ADD(event, ...) sprintf((event)->words + strlen((event)->words), __VA_ARGS__)
Ref CGEventCreate(Ref source) { return make(OTHER); }
Pair CGEventGetLocation(Ref event) { return (Pair) {-12.4, 33.6}; }
Ref CGEventCreateMouseEvent(Ref source, uint32_t type, Pair at, uint32_t button) {
    Ref event = make(OTHER);
    ADD(event, "mouse %u at %g,%g button %u", type, at.x, at.y, button);
    return event;
}
Ref CGEventCreateScrollWheelEvent2(Ref source, uint32_t units, uint32_t count, int32_t first, int32_t second, int32_t third) {
    Ref event = make(OTHER);
    ADD(event, "wheel units %u count %u by %d,%d,%d", units, count, first, second, third);
    return event;
}
Ref CGEventCreateKeyboardEvent(Ref source, uint16_t key, bool down) {
    Ref event = make(OTHER);
    need_main("a key event");
    ADD(event, "key %u %s", key, down ? "down" : "up");
    return event;
}
void CGEventSetIntegerValueField(Ref event, uint32_t field, int64_t value) { ADD(event, " field %u=%ld", field, value); }
void CGEventSetFlags(Ref event, uint64_t flags) { ADD(event, " flags %lx", flags); }
void CGEventKeyboardSetUnicodeString(Ref event, unsigned long count, const uint16_t *units) {
    for (unsigned long at = 0; at < count; at++) ADD(event, " U+%X", units[at]);
}
void CGEventPost(uint32_t tap, Ref event) { note("tap %u: %s", tap, live(event)->words); }
bool CGEventSourceKeyState(int32_t state, uint16_t key) { return state == 1 && key == 53; }
uint64_t CGEventSourceFlagsState(int32_t state) { return 0x140000; }

/* Accessibility. The program with pid 13 is frozen. */
static Object prompt = {STRING, 2, 0, 1, (uint16_t[]) {'a', 'x'}, .words = "ax"};
Ref kAXTrustedCheckOptionPrompt = &prompt;
static Ref element(long id) { Ref made = make(ELEMENT); made->id = id; return made; }
unsigned long AXUIElementGetTypeID(void) { return ELEMENT; }
unsigned long AXValueGetTypeID(void) { return VALUE; }
unsigned char AXIsProcessTrusted(void) { return 0; }
unsigned char AXIsProcessTrustedWithOptions(Ref options) { note("trust %s=%ld", options->keys[0]->words, options->items[0]->count); return 0; }
Ref AXUIElementCreateSystemWide(void) { return element(0); }
Ref AXUIElementCreateApplication(int pid) { return element(pid); }
int32_t AXUIElementSetMessagingTimeout(Ref system, float seconds) { note("timeout %g", seconds); return 0; }
Ref AXValueCreate(uint32_t type, const void *pair) {
    Ref value = make(VALUE);
    value->id = type;
    value->pair = *(Pair *) pair;
    ADD(value, "%s %g,%g", type == 1 ? "point" : "size", value->pair.x, value->pair.y);
    return value;
}
uint32_t AXValueGetType(Ref value) { return value->id; }
unsigned char AXValueGetValue(Ref value, uint32_t type, void *into) { *(Pair *) into = value->pair; return type == value->id; }
int32_t AXUIElementCopyMultipleAttributeValues(Ref from, Ref names, uint32_t options, Ref *values) {
    if (live(from)->id == 13) return -25204;
    *values = make(ARRAY);
    for (int at = 0; at < names->count; at++) {
        const char *name = names->items[at]->words;
        add(*values, NULL,
            !strcmp(name, "AXTitle") ? string("Notes")
            : !strcmp(name, "AXEnabled") ? CFRetain(&yes)
            : !strcmp(name, "AXValue") ? number(0.5)
            : !strcmp(name, "AXPosition") ? AXValueCreate(1, &(Pair) {-3, 4})
            : !strcmp(name, "AXSize") ? AXValueCreate(2, &(Pair) {50, 60})
            : AXValueCreate(5, &(Pair) {0, 0}));
    }
    return 0;
}
int32_t AXUIElementCopyAttributeValues(Ref from, Ref name, long index, long most, Ref *values) {
    if (strcmp(name->words, "AXChildren")) return -25205;
    *values = make(ARRAY);
    for (long at = index; at < index + most; at++) add(*values, NULL, element(100 + at));
    return 0;
}
int32_t AXUIElementCopyActionNames(Ref from, Ref *names) { *names = add(make(ARRAY), NULL, string("AXPress")); return 0; }
int32_t AXUIElementIsAttributeSettable(Ref of, Ref name, unsigned char *settable) { *settable = !strcmp(name->words, "AXValue"); return 0; }
int32_t AXUIElementSetAttributeValue(Ref of, Ref name, Ref value) { note("set %s to %s", name->words, value == &yes ? "true" : value->words); return 0; }
int32_t AXUIElementPerformAction(Ref of, Ref action) { note("perform %s", action->words); return -25206; }
int32_t _AXUIElementGetWindow(Ref of, uint32_t *id) { *id = 0xF0000000 + live(of)->id; return 0; }

/* A keyboard whose key 12 has an a, and with Shift and Option an @. */
static Object layout_key, layout = {.words = "French"};
Ref kTISPropertyUnicodeKeyLayoutData = &layout_key;
Ref TISCopyCurrentASCIICapableKeyboardLayoutInputSource(void) { need_main("the layout"); return make(OTHER); }
void *TISGetInputSourceProperty(Ref source, Ref key) { return key == &layout_key ? &layout : NULL; }
uint8_t LMGetKbdType(void) { return 200; }
int32_t UCKeyTranslate(const void *keys, uint16_t key, uint16_t action, uint32_t state, uint32_t keyboard, uint32_t options,
                       uint32_t *dead, unsigned long most, unsigned long *length, uint16_t *units) {
    if (keys != layout.words || action != 0 || keyboard != 200 || options != 1 || *dead != 0 || most < 1) return -50;
    *length = key == 12 && (state == 0 || state == 10);
    units[0] = state ? '@' : 'a';
    return 0;
}

/* Objective-C, in which a selector is its name. Display 9 may not be captured. */
typedef struct Block {
    void *isa;
    int flags, reserved;
    void (*invoke)(struct Block *, Ref, Ref);
    struct { unsigned long reserved, size; const char *signature; } *descriptor;
} Block;
char _dispatch_main_q, _NSConcreteStackBlock;
Object OBJC_CLASS_$_NSPasteboard, OBJC_CLASS_$_SCShareableContent, OBJC_CLASS_$_SCContentFilter,
    OBJC_CLASS_$_SCStreamConfiguration, OBJC_CLASS_$_SCScreenshotManager;
static Object board, error;
static Ref pasted;
static _Thread_local Ref pool;

void *objc_autoreleasePoolPush(void) { Ref outer = pool; pool = make(ARRAY); return outer; }
void objc_autoreleasePoolPop(void *outer) { CFRelease(pool); pool = outer; }
static Ref autorelease(Ref object) { if (pool) add(pool, NULL, object); else note("FATAL: no pool"); return object; }
const char *sel_registerName(const char *name) { return strdup(name); }

typedef struct { void (*work)(void *); void *context; } Job;
static void *serve(void *job) { on_main = true; ((Job *) job)->work(((Job *) job)->context); return NULL; }
void dispatch_async_f(void *queue, void *context, void (*work)(void *)) {
    pthread_t thread;
    if (queue != &_dispatch_main_q) return;
    pthread_create(&thread, NULL, serve, &(Job) {work, context});
    pthread_join(thread, NULL);
}
static long complete(Block *block, Ref object) {
    if (block->isa != &_NSConcreteStackBlock || block->flags != 1 << 30 || strcmp(block->descriptor->signature, "v24@?0@8@16")) {
        note("FATAL: not a block");
    }
    Block *copy = memcpy(malloc(block->descriptor->size), block, block->descriptor->size);
    copy->invoke(copy, object, object ? NULL : &error);
    if (object) CFRelease(object);
    return 0;
}
static Ref display(uint32_t id) { Ref made = make(OTHER); made->id = id; return made; }

#define IS(name) (!strcmp(message, name))
long objc_msgSend(Ref self, const char *message, Ref first, Ref second, Ref third) {
    if IS("respondsToSelector:") return 1;
    if IS("generalPasteboard") return need_main("the pasteboard"), (long) &board;
    if IS("types") return (long) autorelease(add(make(ARRAY), NULL, string("public.html")));
    if IS("clearContents") return note("clear"), 1;
    if IS("setString:forType:") {
        note("paste as %s", second->words);
        pasted = CFRetain(first);
        alive--; /* It is the pasteboard's now. */
        return 1;
    }
    if IS("stringForType:") return (long) pasted;
    if IS("getShareableContentWithCompletionHandler:") return complete((Block *) first, make(OTHER));
    if IS("displays") return (long) autorelease(add(add(make(ARRAY), NULL, display(9)), NULL, display(CGMainDisplayID())));
    if IS("displayID") return self->id;
    if (IS("alloc") || IS("new")) return (long) make(OTHER);
    if IS("initWithDisplay:excludingWindows:") return self->id = first->id + second->count, (long) self;
    if (IS("setWidth:") || IS("setHeight:")) return ADD(self, "%s%ld ", message, (long) first);
    if IS("setShowsCursor:") return ADD(self, "%s%d", message, (signed char) (long) first);
    if IS("code") return -3801;
    if IS("localizedDescription") return (long) autorelease(string("declined"));
    if IS("captureImageWithFilter:configuration:completionHandler:") {
        Ref image = first->id == 9 ? NULL : make(OTHER);
        if (image) strcpy(image->words, second->words);
        return complete((Block *) third, image);
    }
    return note("FATAL: unknown selector %s", message), 0;
}
