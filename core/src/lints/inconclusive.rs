use babalint_engine::Outcome;
use babalint_formats::Mark;
use babalint_solver::{Formation, Search, Step, UnknownReason, Verdict};

use super::{Context, Lint, Runs};
use crate::features::review::subject;
use crate::finding::Severity;

pub static LINT: Lint = Lint {
    name: "inconclusive",
    severity: Severity::Info,
    summary: "A search ended without settling a question.",
    explanation: "\
Only `check --solve` reports this. The question is whether the level can be won, or whether one of
its `must-…` or `never-form` lines holds, and the message says why there is no answer. A stored solution settles
the first. A longer `--time` may settle either. To fail CI on it, make this lint a warning.",
    example: "\
BABA IS YOU  AND 3D
baba .  flag .   WIN",
    runs: Runs::AfterSearch(check),
};

fn check(cx: &mut Context, search: &Search) {
    let (analysis, lexicon) = (cx.analysis, &cx.level.lexicon);
    let has_won = cx.stored_replay().is_some_and(|it| it.outcome == Outcome::Won);
    match search.verdict {
        Verdict::Unknown(UnknownReason::Map) => return,
        Verdict::Unknown(why) if !has_won => {
            let message =
                format!("it is not settled whether the level can be won: {}", why.show(lexicon));
            let help = "store a `solution`, which every check then replays";
            let finding = LINT.finding(message, cx.mark_level());
            let has_moves = cx.level.header.solution.is_some();
            cx.report(if has_moves { finding } else { finding.help(help) });
        }
        _ => {}
    }
    for requirement in &cx.level.header.requirements {
        let steps = Step::demanded(&requirement.demand, analysis);
        let is_skipped = search.shortcuts.iter().any(|(step, _)| steps.contains(step));
        let open = search.unsettled.iter().find(|(step, _)| steps.contains(step));
        let Some((step, why)) = open.filter(|_| !is_skipped) else { continue };
        let verb = match step {
            Step::Form(_) => "forms",
            Step::Break(_) => "breaks",
            Step::Use { .. } => "uses",
            Step::Reach(_) => "reaches",
        };
        let message = format!(
            "it is not settled whether every win {verb} {}: without that, {}",
            subject(step, analysis),
            why.show(lexicon)
        );
        cx.report(LINT.finding(message, Mark::text(Some(requirement.span))));
    }
    let forbidden: Vec<_> = cx.level.header.forbidden.iter().zip(&search.formations).collect();
    for line in forbidden.chunk_by(|one, next| one.0.span == next.0.span) {
        if line.iter().any(|(_, formation)| matches!(formation, Formation::Shown { .. })) {
            continue;
        }
        for (rule, formation) in line {
            if let Formation::Unsettled(why) = formation {
                let message = format!(
                    "it is not settled whether {} can be formed: {}",
                    rule.pattern.show(lexicon),
                    why.show_for("no way to form it", lexicon)
                );
                cx.report(LINT.finding(message, Mark::text(Some(rule.span))));
                break;
            }
        }
    }
}
