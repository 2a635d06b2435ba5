package dev.deskhand.codex.graph;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.deskhand.codex.plan.GraphPlan;
import dev.deskhand.codex.plan.GraphRefusal;
import dev.deskhand.core.collection.BoundedMap;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.json.Json;
import dev.deskhand.core.storage.SqliteFile;
import dev.deskhand.core.text.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Each graph as its plan and an ever-growing list of facts. A graph is kept in memory and catches up with what other
 * processes added, so a step costs the same however much came before it.
 */
final class GraphStore implements AutoCloseable {
    /** Entry n takes the schema from version n to n + 1. Released entries never change. */
    private static final List<String> MIGRATIONS = List.of("""
            CREATE TABLE graph (
                key INTEGER PRIMARY KEY, workspace TEXT NOT NULL, name TEXT NOT NULL, declarer TEXT NOT NULL,
                revision TEXT NOT NULL, updated_at INTEGER NOT NULL, UNIQUE (workspace, name));
            CREATE INDEX graph_by_time ON graph (updated_at);
            CREATE TABLE plan (graph INTEGER PRIMARY KEY REFERENCES graph, declaration TEXT NOT NULL);
            CREATE TABLE fact (
                graph INTEGER NOT NULL REFERENCES graph, sequence INTEGER NOT NULL, at INTEGER NOT NULL,
                kind TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (graph, sequence)) WITHOUT ROWID
            """);

    private static final int MAX_KEPT = 64;
    private static final Map<String, Class<?>> KINDS = Stream.of(GraphFact.class.getPermittedSubclasses())
            .collect(Collectors.toMap(GraphStore::kindOf, type -> type));

    private record FactRow(long at, String kind, String body) {}

    private final SqliteFile database;
    private final Map<GraphId, GraphState> kept = BoundedMap.lastUsed(MAX_KEPT);

    GraphStore(Path file) {
        database = new SqliteFile(file, MIGRATIONS, true);
    }

    /** Last updated first. */
    List<GraphId> inWorkspace(String workspace) {
        return ids("workspace = ? ORDER BY updated_at DESC", workspace);
    }

    List<GraphId> latest(int most, Instant since) {
        return ids("updated_at >= ? ORDER BY updated_at DESC LIMIT ?", since.toEpochMilli(), most);
    }

    /** The graph as it is stored now. */
    GraphState require(GraphId id) {
        return find(id).orElseThrow(() -> new Failure(
                Code.NO_SUCH_GRAPH,
                GraphRefusal.noneOf(
                        id.name(),
                        "a graph of this workspace",
                        inWorkspace(id.workspace()).stream().map(GraphId::name).toList()),
                "graph_status with scope all lists them"));
    }

    GraphTransaction change(GraphId id, Consumer<GraphTransaction> work) {
        return write(id, () -> require(id), work);
    }

    /** Stores the plan unless a graph has that id, and in the same transaction makes a change to whichever it is. */
    GraphTransaction declare(
            GraphId id, String declarer, GraphPlan plan, int keepDays, Consumer<GraphTransaction> work) {
        return write(id, () -> find(id).orElseGet(() -> insert(id, declarer, plan, keepDays)), work);
    }

    @Override
    public void close() {
        database.close();
        kept.clear();
    }

    private GraphTransaction write(GraphId id, Supplier<GraphState> graph, Consumer<GraphTransaction> work) {
        try {
            return database.transaction(() -> {
                var transaction = new GraphTransaction(graph.get());
                int sequence = transaction.graph.sequence;
                work.accept(transaction);
                long key = transaction.graph.key;
                for (GraphFact fact : transaction.facts) {
                    String kind = kindOf(fact.getClass());
                    String body = Texts.wellFormed(Json.write(fact));
                    database.update(
                            "INSERT INTO fact VALUES (?, ?, ?, ?, ?)", key, ++sequence, transaction.now, kind, body);
                }
                if (!transaction.facts.isEmpty()) {
                    database.update("UPDATE graph SET updated_at = ? WHERE key = ?", transaction.now, key);
                }
                return transaction;
            });
        } catch (RuntimeException | Error e) {
            // It may hold facts that were never stored.
            kept.remove(id);
            throw e;
        }
    }

    private GraphState insert(GraphId id, String declarer, GraphPlan plan, int keepDays) {
        String revision = plan.revision();
        database.update(
                "INSERT INTO graph VALUES (NULL, ?, ?, ?, ?, 0)", id.workspace(), id.name(), declarer, revision);
        long key = database.query("SELECT last_insert_rowid()", row -> row.getLong(1))
                .getFirst();
        database.update("INSERT INTO plan VALUES (?, ?)", key, Texts.wellFormed(plan.written()));
        prune(keepDays);
        var fresh = new GraphState(key, id, declarer, revision, plan);
        kept.put(id, fresh);
        return fresh;
    }

    /** Drops old graphs whose last run has ended. It follows an insertion, so the greatest key stays and none is used twice. */
    private void prune(int keepDays) {
        if (keepDays == 0) {
            return;
        }
        long before = Instant.now().minus(Duration.ofDays(keepDays)).toEpochMilli();
        for (long key : database.query("""
                SELECT key FROM graph WHERE updated_at < ? AND 'finished' = (
                  SELECT kind FROM fact WHERE graph = key AND kind IN ('run-started', 'finished')
                  ORDER BY sequence DESC LIMIT 1)
                """, row -> row.getLong(1), before)) {
            database.update("DELETE FROM fact WHERE graph = ?", key);
            database.update("DELETE FROM plan WHERE graph = ?", key);
            database.update("DELETE FROM graph WHERE key = ?", key);
        }
    }

    /** Any process may have pruned it. */
    private boolean isStored(GraphState graph) {
        return !database.query("SELECT key FROM graph WHERE key = ?", row -> row.getLong(1), graph.key)
                .isEmpty();
    }

    private Optional<GraphState> find(GraphId id) {
        Optional<GraphState> found =
                Optional.ofNullable(kept.get(id)).filter(this::isStored).or(() -> load(id));
        found.ifPresent(graph -> {
            kept.put(id, graph);
            List<FactRow> facts = database.query(
                    "SELECT at, kind, body FROM fact WHERE graph = ? AND sequence > ? ORDER BY sequence",
                    row -> new FactRow(row.getLong(1), row.getString(2), row.getString(3)),
                    graph.key,
                    graph.sequence);
            decoding(id, () -> {
                for (FactRow fact : facts) {
                    Class<?> kind = requireNonNull(KINDS.get(fact.kind()), fact.kind());
                    graph.apply((GraphFact) Json.MAPPER.readValue(fact.body(), kind), fact.at());
                }
                return graph.run();
            });
        });
        return found;
    }

    private Optional<GraphState> load(GraphId id) {
        SqliteFile.Row<GraphState> reader = row -> {
            String written = row.getString(4);
            GraphPlan plan = decoding(id, () -> GraphPlan.of(Json.parse(written)));
            return new GraphState(row.getLong(1), id, row.getString(2), row.getString(3), plan);
        };
        String sql =
                "SELECT key, declarer, revision, declaration FROM graph JOIN plan ON graph = key WHERE workspace = ? AND name = ?";
        return database.query(sql, reader, id.workspace(), id.name()).stream().findFirst();
    }

    private <T> T decoding(GraphId id, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            kept.remove(id);
            throw new Failure(
                    Code.STORAGE_ERROR,
                    "the record of the graph " + Texts.quote(id.name()) + " is damaged, or from a newer Deskhand",
                    "declare the work again under another name",
                    e);
        }
    }

    private List<GraphId> ids(String where, Object... parameters) {
        String sql = "SELECT workspace, name FROM graph WHERE " + where;
        return database.query(sql, row -> new GraphId(row.getString(1), row.getString(2)), parameters);
    }

    private static String kindOf(Class<?> fact) {
        return requireNonNull(fact.getAnnotation(JsonTypeName.class)).value();
    }
}
