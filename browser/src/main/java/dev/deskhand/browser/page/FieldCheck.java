package dev.deskhand.browser.page;

import dev.deskhand.browser.session.PageElement;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import java.util.Set;
import java.util.function.BiPredicate;

/** Looks again whether a field holds what it was given, since a page may change it when another is filled. */
@FunctionalInterface
public interface FieldCheck {
    /** For what cannot be read without pressing keys in it. */
    FieldCheck NONE = _ -> true;

    boolean holds(PageAccess access);

    /** Checks the element, or what the target names once the page has drawn that element anew. */
    static FieldCheck of(PageTarget target, PageElement element, BiPredicate<PageAccess, PageElement> test) {
        Set<Code> gone =
                Set.of(Code.EXECUTION_CONTEXT_DESTROYED, Code.STALE_REF, Code.ELEMENT_NOT_FOUND, Code.AMBIGUOUS_TARGET);
        return access -> Failure.tolerating(gone, () -> test.test(access, element))
                .or(() -> Failure.tolerating(
                        gone, () -> new TargetFinder(access).use(target, again -> test.test(access, again))))
                .orElse(false);
    }
}
