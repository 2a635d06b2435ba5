package dev.deskhand.agent.role;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.DoctorFinding;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Spelling;
import dev.deskhand.core.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The roles of one workspace at one moment. No role equals one of another reading.
 *
 * @param unusable why each root role that does not load does not
 * @param findings what is wrong in the folders, each with its file, line and cure
 * @param requests what the project's roles ask for that needs trust, whether they have it or not
 */
public record RoleSet(
        Map<String, Role> byId,
        Map<String, DoctorFinding> unusable,
        List<DoctorFinding> findings,
        List<TrustRequest> requests,
        ModelAliases aliases) {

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
        return rootOf(role).tree().filter(one -> Role.isWithin(role.id(), one.id()));
    }

    private Failure missing(String id) {
        DoctorFinding why = unusable.get(id.split(Role.SEPARATOR, 2)[0]);
        String shown = Texts.quote(id, 128);
        if (why != null) {
            String reason = "the role " + shown + " does not load (" + why.subject() + ": " + why.detail() + ")";
            return new Failure(Code.POLICY_DENIED, reason, why.cure());
        }
        String cure = "`deskhand doctor` lists the roles and their mistakes";
        Optional<String> better =
                Spelling.nearest(id, byId.keySet()).map(near -> "the nearest is " + near + "; " + cure);
        return new Failure(Code.POLICY_DENIED, "there is no role " + shown, better.orElse(cure));
    }
}
