package dev.asmgrade.runtime.libc;

import dev.asmgrade.runtime.Call;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** The formats of {@code strftime} in the "C" locale. Only the fields of {@code struct tm} that they show are read. */
record TimeText(Call call, IntUnaryOperator fields, Supplier<String> zone) {
    static final int SECOND = 0;
    static final int MINUTE = 1;
    static final int HOUR = 2;
    static final int DAY = 3;
    static final int MONTH = 4;
    static final int YEAR = 5;
    private static final int WEEKDAY = 6;
    private static final int YEARDAY = 7;

    private static final List<String> DAYS =
            List.of("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday");
    private static final List<String> MONTHS = List.of(
            "January",
            "February",
            "March",
            "April",
            "May",
            "June",
            "July",
            "August",
            "September",
            "October",
            "November",
            "December");

    String format(String format) {
        StringBuilder text = new StringBuilder();
        int at = 0;
        while (at < format.length()) {
            char next = format.charAt(at++);
            if (next == '%' && at < format.length()) {
                char flag =
                        at + 1 < format.length() && "-_0^EO".indexOf(format.charAt(at)) >= 0 ? format.charAt(at++) : 0;
                call.machine().charge(2);
                String part = convert(format.charAt(at++), flag);
                call.limitText((long) text.length() + part.length());
                text.append(flag == '^' ? part.toUpperCase(Locale.ROOT) : part);
            } else {
                text.append(next);
            }
        }
        return text.toString();
    }

    private long get(int field) {
        return fields.applyAsInt(field);
    }

    private String convert(char conversion, char flag) {
        return switch (conversion) {
            case 'a' -> name(DAYS, WEEKDAY, true);
            case 'A' -> name(DAYS, WEEKDAY, false);
            case 'b', 'h' -> name(MONTHS, MONTH, true);
            case 'B' -> name(MONTHS, MONTH, false);
            case 'c' -> format("%a %b %e %T %Y");
            case 'D', 'x' -> format("%m/%d/%y");
            case 'F' -> format("%Y-%m-%d");
            case 'r' -> format("%I:%M:%S %p");
            case 'R' -> format("%H:%M");
            case 'T', 'X' -> format("%H:%M:%S");
            case 'p' -> get(HOUR) < 12 ? "AM" : "PM";
            case 'P' -> get(HOUR) < 12 ? "am" : "pm";
            case 'z' -> "+0000";
            case 'Z' -> zone.get();
            case 'n' -> "\n";
            case 't' -> "\t";
            case '%' -> "%";
            default -> {
                String digits = Long.toString(number(conversion));
                int width = flag == '-' || "YGuw".indexOf(conversion) >= 0 ? 1 : conversion == 'j' ? 3 : 2;
                boolean blanks = flag == '_' || (flag != '0' && "ekl".indexOf(conversion) >= 0);
                yield (blanks ? " " : "0").repeat(Math.max(0, width - digits.length())) + digits;
            }
        };
    }

    private long number(char conversion) {
        return switch (conversion) {
            case 'S' -> get(SECOND);
            case 'M' -> get(MINUTE);
            case 'H', 'k' -> get(HOUR);
            case 'I', 'l' -> (get(HOUR) + 11) % 12 + 1;
            case 'd', 'e' -> get(DAY);
            case 'j' -> get(YEARDAY) + 1;
            case 'm' -> get(MONTH) + 1;
            case 'y' -> Math.floorMod(get(YEAR), 100);
            case 'Y' -> get(YEAR) + 1900;
            case 'C' -> Math.floorDiv(get(YEAR) + 1900, 100);
            case 'w' -> get(WEEKDAY);
            case 'u' -> (get(WEEKDAY) + 6) % 7 + 1;
            case 'U' -> (get(YEARDAY) + 7 - get(WEEKDAY)) / 7;
            case 'W' -> (get(YEARDAY) + 8 - number('u')) / 7;
            case 'V' -> date().get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
            case 'G' -> date().get(IsoFields.WEEK_BASED_YEAR);
            case 'g' -> number('G') % 100;
            default ->
                throw call.unsupported(
                        "`%" + Lifecycle.readable(String.valueOf(conversion)) + "` in a format of `strftime`");
        };
    }

    private LocalDate date() {
        return LocalDate.ofYearDay((int) (number('Y') % 100_000_000), 1).plusDays(get(YEARDAY));
    }

    private String name(List<String> names, int field, boolean brief) {
        int index = fields.applyAsInt(field);
        return index < 0 || index >= names.size()
                ? "?"
                : brief ? names.get(index).substring(0, 3) : names.get(index);
    }
}
