package dev.deskhand.agent.role;

import dev.deskhand.core.document.DocumentException;
import dev.deskhand.core.document.DocumentNode;
import dev.deskhand.core.document.EnvPlaceholders;
import dev.deskhand.core.document.WatchedFiles;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.WorkspacePath;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One pass over a root role's folder. An untrusted one notes what the role asks for, and grants none of it. */
final class RoleReadContext {
    interface PartReader {
        void read() throws DocumentException;
    }

    final RoleFolders folders;
    final WatchedFiles files;
    final boolean trusted;
    final TrustRequestBuilder requests;
    final List<DoctorFinding> findings = new ArrayList<>();

    RoleReadContext(RoleFolders folders, WatchedFiles files, boolean trusted) {
        this.folders = folders;
        this.files = files;
        this.trusted = trusted;
        requests = new TrustRequestBuilder(files, folders.workspace(), Json.object());
    }

    /** Reads one part of a role, which is reported and left out if it cannot be used. */
    void attempt(PartReader part) {
        try {
            part.read();
        } catch (DocumentException unusable) {
            report(unusable.finding());
        }
    }

    void report(DoctorFinding finding) {
        findings.add(finding);
    }

    /** Whether a file that the role leads to may be read. A link in a cloned project could lead to a private key. */
    boolean admits(Path file) {
        Path real = WorkspacePath.real(file);
        if (trusted || real.startsWith(WorkspacePath.real(folders.workspace()))) {
            return true;
        }
        requests.outsideFile(real);
        return false;
    }

    DocumentNode filled(DocumentNode written) {
        requests.variables(written);
        return trusted ? EnvPlaceholders.fill(written, folders.environment(), this::report) : written;
    }

    String filled(Path file, String text) {
        requests.variables(file, text);
        return trusted ? EnvPlaceholders.fill(text, folders.environment()) : text;
    }

    /** A path that the role gives, which may start anywhere. */
    static Path resolve(Path folder, DocumentNode path) throws DocumentException {
        try {
            return folder.resolve(path.text().orElse(""));
        } catch (InvalidPathException _) {
            throw path.unusable(path.name() + " is not a path", "name a file in the role's folder");
        }
    }
}
