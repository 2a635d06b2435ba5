// A stand-in for a portal that remembers consent. It prints "asked" whenever a real one would show its dialog, and stops
// the sharing at the first key. Its argument, if any, is a token that it issued earlier.
const { Gio, GLib } = imports.gi;
const PATH = "/org/freedesktop/portal/desktop";
const SESSION = `${PATH}/session/one`;
const method = (name, ...types) =>
  `<method name="${name}">${types.map((type) => `<arg type="${type}"/>`).join("")}<arg type="o" direction="out"/></method>`;
const interfaces = Gio.DBusNodeInfo.new_for_xml(`<node>
  <interface name="org.freedesktop.portal.RemoteDesktop"><property name="AvailableDeviceTypes" type="u" access="read"/>
  ${method("CreateSession", "a{sv}")}${method("SelectDevices", "o", "a{sv}")}${method("Start", "o", "s", "a{sv}")}
  ${method("NotifyKeyboardKeysym", "o", "a{sv}", "i", "u")}</interface>
  <interface name="org.freedesktop.portal.ScreenCast">${method("SelectSources", "o", "a{sv}")}</interface></node>`).interfaces;
let issued = ARGV[0] ?? "none";

function resultsOf(member, options) {
  if (member === "SelectDevices") {
    print(options.persist_mode === 2 && options.restore_token === issued ? "restored" : "asked");
  } else if (member === "Start") {
    issued = GLib.uuid_string_random();
    const streams = new GLib.Variant("a(ua{sv})", [[1, {}]]);
    return { devices: new GLib.Variant("u", 3), streams, restore_token: new GLib.Variant("s", issued) };
  }
  return { session_handle: new GLib.Variant("s", SESSION) };
}

function onCall(bus, sender, _path, _type, member, parameters, invocation) {
  const options = parameters.recursiveUnpack().at(-1);
  const request = `${PATH}/request/${sender.slice(1).replace(".", "_")}/${options.handle_token}`;
  invocation.return_value(new GLib.Variant("(o)", [request]));
  if (member === "NotifyKeyboardKeysym") {
    bus.emit_signal(sender, SESSION, "org.freedesktop.portal.Session", "Closed", null);
  } else {
    const response = new GLib.Variant("(ua{sv})", [0, resultsOf(member, options)]);
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response", response);
  }
}

for (const info of interfaces) {
  Gio.DBus.session.register_object(PATH, info, onCall, () => new GLib.Variant("u", 3), null);
}
Gio.bus_own_name_on_connection(Gio.DBus.session, "org.freedesktop.portal.Desktop", 0, () => print("ready"), null);
new GLib.MainLoop(null, false).run();
