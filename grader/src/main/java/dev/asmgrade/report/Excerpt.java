package dev.asmgrade.report;

import dev.asmgrade.source.Quoting;
import dev.asmgrade.source.SourceFile;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.SortedSet;
import org.apache.commons.io.IOUtils;

/** One line of a listing, as a page shows it. */
record Excerpt(int number, String text) {
    /** The lines within {@code context} of any of some lines, each cut to a width. */
    static List<Excerpt> of(SourceFile file, SortedSet<Integer> around, int context, int width) {
        List<Excerpt> excerpts = new ArrayList<>();
        Iterator<String> lines =
                IOUtils.lineIterator(new StringReader(file.text().replace("\r", "")));
        for (int number = 1; lines.hasNext(); number++) {
            String line = lines.next();
            SortedSet<Integer> later = around.tailSet(number - Math.min(context, number));
            if (!later.isEmpty() && later.first() - number <= context) {
                String visible = Quoting.visible(line.substring(0, Math.min(line.length(), width + 1)));
                excerpts.add(new Excerpt(
                        number, visible.length() > width ? visible.substring(0, width) + " [cut]" : visible));
            }
        }
        return excerpts;
    }
}
