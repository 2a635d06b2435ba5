package dev.deskhand.lsp.imports;

import dev.deskhand.lsp.layout.CodeScanner;
import dev.deskhand.lsp.source.SourcePlace;
import dev.deskhand.lsp.source.SourceText;
import dev.deskhand.lsp.workspace.DocumentQuery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** Python's imports. The server says which names lead to what is moved, since that depends on the search path. */
final class PythonImportMender implements ImportMender {
    private final DocumentQuery query;
    private final FileMove move;
    private final PythonModules modules;

    PythonImportMender(DocumentQuery query, FileMove move) {
        this.query = query;
        this.move = move;
        modules = new PythonModules(move);
    }

    @Override
    public List<TextEdit> mend(Path file, SourceText text) {
        return new InFile(file, text).mend();
    }

    @Override
    public List<Path> filesToCreate() {
        return modules.missingPackageFiles();
    }

    private final class InFile {
        private final Path file;
        private final SourceText text;
        private final List<PythonImport> statements;
        private final List<TextEdit> edits = new ArrayList<>();

        /** The dotted names that the file's code calls the module by, with what they become. */
        private final Map<String, String> rebound = new HashMap<>();

        InFile(Path file, SourceText text) {
            this.file = file;
            this.text = text;
            statements = PythonImport.allIn(text.content());
        }

        List<TextEdit> mend() {
            for (PythonImport statement : statements) {
                statement
                        .module()
                        .ifPresentOrElse(
                                module -> mendFrom(statement, module),
                                () -> statement.names().forEach(this::mendPlain));
            }
            mendUses();
            return edits;
        }

        /** {@code import a.b}. */
        private void mendPlain(PythonImport.Name name) {
            rootOf(name.parts(), name.start()).ifPresent(root -> {
                String now = renamed(root, name.parts());
                String bound = now.replaceFirst("\\..*", "");
                boolean taken = !bound.equals(name.parts().getFirst()) && isBound(bound);
                if (name.alias().isEmpty() && taken && name.parts().size() == 1) {
                    now += " as " + name.dotted();
                } else if (name.alias().isEmpty()) {
                    rebound.put(
                            FileMove.between(root, modules.moved()).replace('/', '.'),
                            modules.absolute(modules.follow(modules.moved()), root));
                }
                replace(name.start(), name.start() + name.dotted().length(), now);
            });
        }

        /** {@code from a.b import c}, where either part may be what is moved. */
        private void mendFrom(PythonImport statement, PythonImport.Name module) {
            String source = module.dotted();
            if (module.dots() > 0) {
                Path target = PythonModules.resolve(file, module);
                boolean apart = file.startsWith(move.from()) != target.startsWith(modules.moved());
                if (apart
                        || (file.startsWith(move.from())
                                && !PythonModules.resolve(move.follow(file), module)
                                        .equals(modules.follow(target)))) {
                    source = modules.relative(move.follow(file), modules.follow(target));
                }
            } else {
                source = rootOf(module.parts(), module.start())
                        .map(root -> renamed(root, module.parts()))
                        .orElse(source);
            }
            for (PythonImport.Name name : statement.names()) {
                Optional<String> whole = movedAs(module, name);
                if (whole.isPresent()) {
                    mendSubmodule(statement, module, source, name, whole.get());
                    return;
                }
            }
            replace(module.start(), module.end(), source);
        }

        /** The new name in full, if this name of a from-import is the moved module itself. */
        private Optional<String> movedAs(PythonImport.Name module, PythonImport.Name name) {
            Path now = modules.follow(modules.moved());
            if (!name.dotted().equals(move.stem()) || !leadsToMoved(name.start())) {
                return Optional.empty();
            } else if (module.dots() > 0) {
                return Optional.of(modules.relative(move.follow(file), now))
                        .filter(_ -> PythonModules.resolve(file, module)
                                .resolve(name.dotted())
                                .equals(modules.moved()));
            }
            List<String> parts = Stream.concat(module.parts().stream(), Stream.of(name.dotted()))
                    .toList();
            return rootBelow(parts).map(root -> modules.absolute(now, root));
        }

        private void mendSubmodule(
                PythonImport statement, PythonImport.Name module, String source, PythonImport.Name name, String whole) {
            String last = whole.substring(whole.lastIndexOf('.') + 1);
            String parent = whole.substring(0, whole.length() - last.length()).replaceFirst("(?<=[^.])\\.$", "");
            String alias = name.alias();
            if (alias.isEmpty() && !last.equals(name.dotted()) && isBound(last)) {
                alias = name.dotted();
            } else if (alias.isEmpty() || alias.equals(name.dotted())) {
                alias = alias.isEmpty() ? "" : last;
                rebound.put(name.dotted(), last);
            }
            String item = last + (alias.isEmpty() ? "" : " as " + alias);
            String alone = (parent.isEmpty() ? "" : "from " + parent + " ") + "import " + item;
            List<PythonImport.Name> names = statement.names();
            if (names.size() == 1) {
                replace(statement.start(), statement.end(), alone);
                return;
            }
            if (parent.equals(source)) {
                replace(name.start(), name.end(), item);
            } else {
                int at = names.indexOf(name);
                replace(
                        at == names.size() - 1 ? names.get(at - 1).end() : name.start(),
                        at == names.size() - 1 ? name.end() : names.get(at + 1).start(),
                        "");
                Position start = text.position(statement.start());
                String indent = text.line(start.getLine()).substring(0, start.getCharacter());
                replace(statement.start(), statement.start(), alone + (indent.isBlank() ? "\n" + indent : "; "));
            }
            replace(module.start(), module.end(), source);
        }

        /** A module's name in code, also as an attribute of its package. */
        private void mendUses() {
            String newStem = FileMove.stemOf(move.to());
            boolean sameFolder =
                    Objects.equals(move.from().getParent(), move.to().getParent());
            for (Range range : text.occurrences(move.stem())) {
                int from = text.offset(range.getStart());
                int to = text.offset(range.getEnd());
                if (statements.stream().anyMatch(statement -> statement.start() <= from && to <= statement.end())) {
                    continue;
                }
                if (mendString(from, to)) {
                    continue;
                }
                int start = from;
                while (start > 0
                        && (text.content().charAt(start - 1) == '.'
                                || Character.isJavaIdentifierPart(text.content().charAt(start - 1)))) {
                    start--;
                }
                String now = rebound.get(text.content().substring(start, to));
                if (now != null && leadsToMoved(from)) {
                    replace(start, to, now);
                } else if (start < from && sameFolder && leadsToMoved(from)) {
                    replace(from, to, newStem);
                }
            }
        }

        /** False unless the word ends the module's full name, in a string that is imported. */
        private boolean mendString(int from, int to) {
            PythonDottedString path =
                    PythonDottedString.around(text.content(), from).orElse(null);
            Optional<Path> root = path == null
                    ? Optional.empty()
                    : path.rootIfNames(path.index() + 1, move.from()).filter(path::isImport);
            if (path != null && root.isPresent()) {
                replace(path.start(), to, modules.absolute(modules.follow(modules.moved()), root.get()));
            }
            return root.isPresent();
        }

        /** The folder that an absolute name starts from, if the name goes through what is moved. */
        private Optional<Path> rootOf(List<String> parts, int offset) {
            int at = offset;
            for (int i = 0; i < parts.size(); i++) {
                Optional<Path> root = rootBelow(parts.subList(0, i + 1));
                int last = offset + String.join(".", parts).length() - 1;
                if (root.isPresent() && (leadsToMoved(at) || leadsIntoMoved(last))) {
                    return root;
                }
                at += parts.get(i).length() + 1;
            }
            return Optional.empty();
        }

        private Optional<Path> rootBelow(List<String> parts) {
            return Optional.of(modules.moved())
                    .filter(moved -> moved.endsWith(String.join("/", parts)))
                    .map(moved -> moved.resolve("../".repeat(parts.size())).normalize());
        }

        private String renamed(Path root, List<String> parts) {
            return modules.absolute(modules.follow(root.resolve(String.join("/", parts))), root);
        }

        /** The module itself, rather than something in it that has the same name. */
        private boolean leadsToMoved(int offset) {
            return definitions(offset)
                    .filter(target -> target.position().equals(new Position(0, 0)))
                    .anyMatch(target -> target.file().equals(move.from())
                            || target.file().equals(move.from().resolve("__init__.py")));
        }

        /** A package without a file of its own has no definition, but its modules have. */
        private boolean leadsIntoMoved(int offset) {
            return definitions(offset).anyMatch(target -> target.file().startsWith(move.from()));
        }

        private Stream<SourcePlace> definitions(int offset) {
            return query.about(file).definitions(text.position(offset)).stream();
        }

        /** Whether the file's code has that name for something already, other than for an imported package. */
        private boolean isBound(String name) {
            var scanner = new CodeScanner(text.content(), "py");
            return text.occurrences(name).stream()
                    .map(range -> text.offset(range.getStart()))
                    .filter(at -> statements.stream()
                            .flatMap(any -> any.module().stream())
                            .noneMatch(module -> module.start() <= at && at < module.end()))
                    .anyMatch(at -> !scanner.inComment(at)
                            && !scanner.inString(at)
                            && !text.content().startsWith(".", at - 1));
        }

        private void replace(int from, int to, String now) {
            if (!text.content().substring(from, to).equals(now)) {
                edits.add(new TextEdit(text.range(from, to), now));
            }
        }
    }
}
