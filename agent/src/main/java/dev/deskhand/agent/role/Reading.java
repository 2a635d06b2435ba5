package dev.deskhand.agent.role;

import dev.deskhand.agent.yaml.Block;
import dev.deskhand.agent.yaml.Placeholders;
import dev.deskhand.agent.yaml.Unusable;
import dev.deskhand.agent.yaml.Yaml;
import dev.deskhand.core.tool.Finding;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One pass over a root role's folder. An untrusted one notes what the role asks for, and grants none of it. */
final class Reading {
    final Places places;
    final Sources sources;
    final boolean trusted;
    final Requests requests;
    final List<Finding> findings = new ArrayList<>();

    Reading(Places places, Sources sources, boolean trusted) {
        this.places = places;
        this.sources = sources;
        this.trusted = trusted;
        requests = new Requests(sources, places.workspace());
    }

    void report(Finding finding) {
        findings.add(finding);
    }

    /** Whether a file that the role leads to may be read. A link in a cloned project could lead to a private key. */
    boolean admits(Path file) {
        Path real = Sources.real(file);
        if (trusted || real.startsWith(Sources.real(places.workspace()))) {
            return true;
        }
        requests.outsideFile(real);
        return false;
    }

    Block yaml(Path file) throws Unusable {
        return Yaml.parse(file, sources.text(file));
    }

    Block filled(Block written) {
        requests.variables(written);
        return trusted ? Placeholders.fill(written, places.environment(), this::report) : written;
    }

    String filled(Path file, String text) {
        requests.variables(file, text);
        return trusted ? Placeholders.fill(text, places.environment()) : text;
    }

    /** A path that the role gives, which may start anywhere. */
    static Path resolve(Path folder, Block path) throws Unusable {
        try {
            return folder.resolve(path.text().orElse(""));
        } catch (InvalidPathException _) {
            throw new Unusable(path.broken(path.name() + " is not a path", "name a file in the role's folder"));
        }
    }
}
