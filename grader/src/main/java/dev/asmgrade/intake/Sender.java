package dev.asmgrade.intake;

import dev.asmgrade.result.Student;
import java.util.List;

/**
 * One student's part of a download, under the names that the download gives them.
 *
 * @param keys what a roster may know them by: ids, logins and addresses
 */
record Sender(Student student, List<String> keys, List<Item> items) {}
