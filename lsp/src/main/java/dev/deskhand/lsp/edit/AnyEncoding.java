package dev.deskhand.lsp.edit;

import dev.deskhand.core.text.Encoding;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.ec4j.core.Resource;
import org.ec4j.core.ResourcePath;
import org.ec4j.core.model.Ec4jPath;
import org.jspecify.annotations.Nullable;

/** A path for the EditorConfig library whose file is read in whichever encoding it was saved. */
record AnyEncoding(Path path) implements Resource, ResourcePath {
    @Override
    public boolean exists() {
        return Files.isRegularFile(path);
    }

    @Override
    public @Nullable ResourcePath getParent() {
        return path.getParent() == null ? null : new AnyEncoding(path.getParent());
    }

    @Override
    public boolean hasParent() {
        return path.getParent() != null;
    }

    @Override
    public Ec4jPath getPath() {
        return Ec4jPath.Ec4jPaths.of(path);
    }

    @Override
    public Resource relativize(Resource other) {
        return new AnyEncoding(path.relativize(((AnyEncoding) other).path()));
    }

    @Override
    public Resource resolve(String name) {
        return new AnyEncoding(path.resolve(name));
    }

    @Override
    public RandomReader openRandomReader() throws IOException {
        return Resource.Resources.ofString(path.toString(), text()).openRandomReader();
    }

    @Override
    public Reader openReader() throws IOException {
        return new StringReader(text());
    }

    private String text() throws IOException {
        return Encoding.read(Files.readAllBytes(path));
    }
}
