package dev.asmgrade.source;

import java.util.List;

/**
 * What one student handed in for one exercise.
 *
 * @param files the student's own files, which the listings may include
 */
public record Submission(List<SourceFile> listings, FileSet files) {}
