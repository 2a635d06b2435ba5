package dev.deskhand.agent.role;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The roles of one workspace at one moment. */
public final class RoleSet {

    private final Map<String, Role> byId = new LinkedHashMap<>();
    private final Map<String, DoctorFinding> unusable;
    private final List<DoctorFinding> findings;
    private final List<TrustRequest> requests;
    private final ModelAliases aliases;

    RoleSet(
            List<Role> roots,
            Map<String, DoctorFinding> unusable,
            List<DoctorFinding> findings,
            List<TrustRequest> requests,
            ModelAliases aliases) {
        this.aliases = aliases;

        this.unusable = Map.copyOf(unusable);
        this.findings = findings.stream().distinct().toList();
        this.requests = List.copyOf(requests);
        roots.stream().flatMap(Role::tree).forEach(role -> byId.put(role.id(), role));
    }

    public List<Role> roots() {
        return byId.values().stream().filter(Role::isRoot).toList();
    }

    /** Every role and child. */
    public List<Role> all() {
        return List.copyOf(byId.values());
    }

    public Optional<Role> find(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    /** The role, or {@code policy_denied} with the reason why there is none of that id. */
    public Role require(String id) {
        return find(id).orElseThrow(() -> missing(id));
    }

    /** The role at the top of this one's tree, which holds its {@code hooks} and {@code copilot}. */
    public Role rootOf(Role role) {
        return require(role.rootId());
    }

    /** The role's root, and each role on the way down to it, itself included. */
    public Stream<Role> lineage(Role role) {
        return rootOf(role).tree().filter(one -> (role.id() + Role.SEPARATOR).startsWith(one.id() + Role.SEPARATOR));
    }

    /** What is wrong in the folders, each with its file, line and cure. */
    public List<DoctorFinding> findings() {
        return findings;
    }

    /** What the project's roles ask for that needs trust, whether they have it or not. */
    public List<TrustRequest> requests() {
        return requests;
    }

    public ModelAliases aliases() {
        return aliases;
    }

    private Failure missing(String id) {
        DoctorFinding why = unusable.get(id.split(Role.SEPARATOR, 2)[0]);
        String shown = Texts.quote(Texts.cut(id, 128));
        if (why != null) {
            return new Failure(
                    Code.POLICY_DENIED,
                    "the role " + shown + " does not load (" + why.subject() + ": " + why.detail() + ")",
                    why.cure());
        }
        return new Failure(
                Code.POLICY_DENIED,
                "there is no role " + shown,
                Spelling.nearest(id, byId.keySet())
                                .map(near -> "the nearest is " + near + "; ")
                                .orElse("")
                        + "`deskhand doctor` lists the roles and their mistakes");
    }
}
