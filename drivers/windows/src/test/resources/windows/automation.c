/*
 * Stands in for UI Automation, which Wine lacks, with the method tables of uiautomationclient.h. It has one window with
 * four controls. As this is built for Linux, a string argument arrives as UTF-8; a BSTR is still UTF-16.
 */
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Object { void **methods; int id; } Object;
typedef struct { uint32_t data1; uint16_t data2, data3; uint8_t data4[8]; } Guid;
typedef struct { uint16_t dimensions, features; uint32_t item_bytes, locks; void *items; uint32_t count; int32_t first; } SafeArray;
typedef struct { uint16_t type, reserved[3]; union { int32_t whole; int16_t flag; double real; void *pointer; }; void *record; } Variant;
enum { WINDOW, FIELD, SLIDER, DOCUMENT, TREE_ITEM, FROZEN };

static char journal[8192];
static atomic_long alive;
#define NOTE(...) (sprintf(journal + strlen(journal), __VA_ARGS__), strcat(journal, "\n"), 0)
void take_journal(char *into) { strcpy(into, journal); journal[0] = 0; }
long objects_alive(void) { return alive; }

int EnumWindows(int (*each)(long, long), long parameter) { each(WINDOW + 100, parameter); return each(FROZEN + 100, parameter); }
uint32_t GetWindowThreadProcessId(long window, uint32_t *pid) { return *pid = window; }
int IsWindowVisible(long window) { return 1; }
int32_t DwmGetWindowAttribute(long window, uint32_t attribute, uint32_t *value, uint32_t bytes) { return *value = 0; }

uint16_t *SysAllocString(const char *ascii) {
    uint32_t *block = calloc(1, 6 + 2 * strlen(ascii));
    for (*block = 0; *ascii; *block += 2) ((uint16_t *) (block + 1))[*block / 2] = *ascii++;
    alive++;
    return (uint16_t *) (block + 1);
}
uint32_t SysStringByteLen(uint32_t *text) { return text[-1]; }
void SysFreeString(void *text) { alive--; }
int32_t VariantClear(Variant *value) { alive -= value->type == 8 || value->type & 0x2000; return value->type = 0; }

static int32_t give(Object **out, void **methods, int id) {
    *out = memcpy(malloc(sizeof **out), &(Object) {methods, id}, sizeof **out);
    alive++;
    return 0;
}
static uint32_t Release(Object *self) { alive--; return 0; }

static int32_t Act(Object *self) { return NOTE("pattern %d acts", self->id); }
static int32_t Collapse(Object *self) { return NOTE("collapse"); }
static int32_t SetText(Object *self, uint16_t *text) { return text[0] ? NOTE("text %c%c", text[0], text[1]) : 0x80070057; }
static int32_t SetNumber(Object *self, double number) { return NOTE("number %g", number); }
static int32_t GetText(Object *self, int most, uint16_t **text) { *text = SysAllocString("one\r\ntwo"); return NOTE("at most %d", most); }
static void *range[] = {[2] = Release, [12] = GetText};
static int32_t DocumentRange(Object *self, Object **out) { return give(out, range, 0); }
static int32_t FirstRange(Object *self, int index, Object **out) { return index ? 0x80070057 : give(out, range, 0); }
static void *ranges[] = {[2] = Release, [4] = FirstRange};
static int32_t Selection(Object *self, Object **out) { return give(out, ranges, 0); }
static void *acting[] = {[2] = Release, Act, Collapse}, *with_value[] = {[2] = Release, SetText};
static void *with_range[] = {[2] = Release, SetNumber}, *with_text[] = {[2] = Release, [5] = Selection, [7] = DocumentRange};

static int32_t PatternAs(Object *self, int pattern, Guid *iid, Object **out) {
    static const uint32_t iids[] = {0xfb377fbe, [2] = 0xa94cd8b1, 0x59213f4f, [5] = 0x619be086, [10] = 0xa8efa66a,
                                    [14] = 0x32eba289, 0x94cf8058, [17] = 0xb488300f};
    if (iid->data1 != iids[pattern - 10000]) return 0x80004002;
    if (self->id == WINDOW) return *out = NULL, 0;
    return give(out, pattern == 10002 ? with_value : pattern == 10003 ? with_range : pattern == 10014 ? with_text : acting, pattern);
}
static int32_t text(Variant *out, const char *ascii) { *out = (Variant) {8, .pointer = SysAllocString(ascii)}; return 0; }
static int32_t whole(Variant *out, int number) { *out = (Variant) {3, .whole = number}; return 0; }
static int32_t flag(Variant *out, int holds) { *out = (Variant) {11, .flag = -holds}; return 0; }
static int32_t array(Variant *out, int type, void *items, int count, int bytes) {
    SafeArray made = {1, 0, bytes, 0, memcpy(malloc(count * bytes), items, count * bytes), count};
    *out = (Variant) {0x2000 | type, .pointer = memcpy(malloc(sizeof made), &made, sizeof made)};
    alive++;
    return 0;
}
static int32_t Cached(Object *self, int property, Variant *out) {
    switch (property) {
    case 30000: return array(out, 3, (int32_t[]) {42, self->id}, 2, 4);
    case 30001: return array(out, 5, (double[]) {-90, 5, 80, 20}, 4, 8);
    case 30003: return whole(out, (int[]) {50032, 50004, 50015, 50030, 50024}[self->id]);
    case 30005: return text(out, (char *[]) {"Editor", "Name", "Volume", "Notes", "Folder"}[self->id]);
    case 30028: return flag(out, self->id == TREE_ITEM);
    case 30033: return flag(out, self->id == SLIDER);
    case 30040: return flag(out, self->id == DOCUMENT);
    case 30043: return flag(out, self->id == FIELD);
    case 30070: return whole(out, self->id == TREE_ITEM);
    default: return 0x80070057;
    }
}
static int32_t Current(Object *self, int property, Variant *out) {
    return property == 30045 ? text(out, "Ada") : property == 30047 ? *out = (Variant) {5, .real = 0.5}, 0 : 0x80070057;
}
static int32_t SetFocus(Object *self) { return NOTE("focus %d", self->id); }
static int32_t Updated(Object *self, Object *cache, Object **out) { return give(out, self->methods, self->id); }
static void *element[] = {[2] = Release, SetFocus, [9] = Updated, Current, [12] = Cached, [14] = PatternAs};

static int32_t First(Object *self, Object *of, Object *cache, Object **out) { return of->id == WINDOW ? give(out, element, FIELD) : 0; }
static int32_t Next(Object *self, Object *of, Object *cache, Object **out) { return of->id < TREE_ITEM ? give(out, element, of->id + 1) : 0; }
static int32_t AddProperty(Object *self, int property) { return property == 30005 ? NOTE("cache names") : 0; }
static void *walker[] = {[2] = Release, [10] = First, [12] = Next}, *request[] = {[2] = Release, AddProperty};

static int32_t FromHandle(Object *self, long window, Object *cache, Object **out) {
    return window == FROZEN + 100 ? 0x80131505 : cache->methods == request ? give(out, element, WINDOW) : 0x80070057;
}
static int32_t Walker(Object *self, Object **out) { return give(out, walker, 0); }
static int32_t CreateRequest(Object *self, Object **out) { return give(out, request, 0); }
static int32_t PutAutoFocus(Object *self, int on) { return NOTE("automatic focus %d", on); }
static int32_t PutTimeout(Object *self, uint32_t millis) { return NOTE("timeout %u", millis); }
static void *automation[] = {[2] = Release, [10] = FromHandle, [14] = Walker, [20] = CreateRequest, [59] = PutAutoFocus, [63] = PutTimeout};

int32_t CoCreateInstance(Guid *type, void *outer, uint32_t context, Guid *iid, Object **out) {
    return type->data1 == 0xe22ad333 && iid->data1 == 0x34723aff && !outer && context == 1 ? give(out, automation, 0) : 0x80040154;
}
