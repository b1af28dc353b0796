package dev.asmgrade.exercise;

import dev.asmgrade.runtime.Limits;
import dev.asmgrade.source.Kind;
import dev.asmgrade.source.Severity;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One scored case. It passes when every trial does.
 *
 * @param needs earlier cases that must have passed
 */
public record Case(
        String name,
        BigDecimal points,
        boolean hidden,
        String hint,
        List<String> needs,
        Support support,
        Limits limits,
        Map<Kind, Severity> checks,
        List<Rule> rules,
        List<Trial> trials,
        int line) {

    /** The actions of all trials. */
    public List<Action> actions() {
        List<Action> actions = new ArrayList<>();
        for (Trial trial : trials) {
            actions.addAll(trial.actions());
        }
        return actions;
    }
}
