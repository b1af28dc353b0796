package dev.asmgrade.runtime;

/**
 * An injected failure: of the attempts, counted from 1, {@code times} in a row fail from the {@code first} on.
 *
 * @param errno what a failing system call reports
 */
public record Failure(long first, long times, int errno) {
    public static final Failure NEVER = new Failure(1, 0, 0);

    public boolean strikes(long attempt) {
        return attempt >= first && attempt - first < times;
    }
}
