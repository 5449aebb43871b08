package dev.mincompute.server.jobs;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import dev.mincompute.server.error.ApiException;
import dev.mincompute.server.warehouse.Project;
import dev.mincompute.server.warehouse.ProjectEdit;
import dev.mincompute.server.warehouse.View;
import dev.mincompute.sql.error.SqlException;
import java.util.function.Consumer;

/** The changes that a job has made and not yet committed. Its own view shows each of them at once. */
final class PendingEdits {
    private final View view;
    private final Multimap<String, Consumer<ProjectEdit>> byProject = LinkedListMultimap.create();

    PendingEdits(View view) {
        this.view = view;
    }

    void add(String project, Consumer<ProjectEdit> change) {
        addToViewOnly(project, change);
        byProject.put(project, change);
    }

    /** For a table that lives and ends with the job. */
    void addToViewOnly(String project, Consumer<ProjectEdit> change) {
        view.draft(project(project), change);
    }

    /** Publishes the changes, all at once within each project. */
    void commit() {
        view.session().beginCommit();
        byProject
                .asMap()
                .forEach((project, edits) -> project(project)
                        .update(edit -> edits.forEach(step -> {
                            step.accept(edit);
                            edit.endStatement();
                        })));
        byProject.clear();
    }

    private Project project(String name) {
        return view.project(name)
                .orElseThrow(() -> new SqlException(
                        requireNonNull(ApiException.noSuchProject(name).getMessage())));
    }
}
