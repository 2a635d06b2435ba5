package dev.deskhand.browser.policy;

import dev.deskhand.core.json.Json;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The origin rules as a proxy auto-configuration script, which a browser consults for every connection, whoever makes it. */
public final class ProxyScript {
    /** What is refused is sent to a proxy under a name that Firefox never looks up. */
    private static final String DECISION = """
            function FindProxyForURL(url) {
              var parts = /^(?:http|ws)(s?):\\/\\/(?:[^\\/]*@)?(\\[[^\\]]*\\]|[^\\/:]*)(?::(\\d+))?/.exec(url);
              var refused = "PROXY refused.onion:1";
              if (!parts) return refused;
              var scheme = "http" + parts[1], host = parts[2].replace(/\\.+$/, ""), port = +parts[3] || (parts[1] ? 443 : 80);
              function covers(rule) {
                return (!rule.scheme || rule.scheme === scheme) && (rule.port < 0 || rule.port === port)
                  && (rule.host === host || (rule.subdomains && host.endsWith("." + rule.host)));
              }
              if (rules.denied.some(covers) || (rules.allowed && !rules.allowed.some(covers))) return refused;
              return rules.bypass.some(covers) ? "DIRECT" : rules.way;
            }""";

    private ProxyScript() {}

    /** Empty if the policy limits no origins. */
    public static Optional<String> of(BrowserPolicy policy) {
        if (!policy.limitsOrigins()) {
            return Optional.empty();
        }
        Optional<BrowserProxy> proxy = policy.proxy();
        List<String> allowed = policy.settings().allowedOrigins();
        ObjectNode rules = Json.object();
        rules.put(
                "way",
                proxy.map(one -> (one.scheme().equals("http")
                                        ? "PROXY"
                                        : one.scheme().toUpperCase(Locale.ROOT)) + " " + one.host() + ":" + one.port())
                        .orElse("DIRECT"));
        rules.set("bypass", listOf(proxy.map(BrowserProxy::bypass).orElse(List.of())));
        rules.set("denied", listOf(policy.settings().deniedOrigins()));
        if (allowed != null) {
            rules.set("allowed", listOf(allowed));
        }
        return Optional.of("var rules = " + Json.write(rules) + ";\n" + DECISION);
    }

    private static ArrayNode listOf(List<String> origins) {
        ArrayNode list = Json.array();
        for (OriginPattern one : OriginPattern.parseAll(origins)) {
            list.addObject()
                    .put("scheme", one.scheme())
                    .put("host", one.host())
                    .put("subdomains", one.subdomains())
                    .put("port", one.port());
        }
        return list;
    }
}
