//! Checks the reasoning that follows the canonical form against the definitions.

use upstar::api::explain::{Line, Topic};

use super::*;

/// Walls are sampled at this many taxes in each unit, from 0 to `HIGHEST_TAX`.
const SAMPLES: usize = 512;
const HIGHEST_TAX: usize = 8;

fn tax(sample: usize) -> f64 {
    sample as f64 / SAMPLES as f64
}

fn fraction(text: &str) -> f64 {
    let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
    numerator.parse::<f64>().unwrap() / denominator.parse::<f64>().unwrap()
}

/// Evaluates a wall such as `1 + t up to t = 1, then 2`.
fn wall_at(text: &str, t: f64) -> f64 {
    for piece in text.split(", then ") {
        let (formula, end) = piece.split_once(" up to t = ").unwrap_or((piece, "1000"));
        if t <= fraction(end) {
            return match formula.split(' ').collect::<Vec<_>>()[..] {
                ["t"] => t,
                ["-t"] => -t,
                [constant] => fraction(constant),
                [constant, "+", "t"] => fraction(constant) + t,
                [constant, "-", "t"] => fraction(constant) - t,
                _ => panic!("{text}"),
            };
        }
    }
    panic!("{text}")
}

fn best(player: Player, scores: impl Iterator<Item = f64>) -> f64 {
    scores.reduce(if player == Player::Left { f64::max } else { f64::min }).unwrap()
}

impl Trees {
    /// The number that a canonical form is, if it is one.
    fn as_number(&self, g: usize) -> Option<f64> {
        match (&self.options(g, Player::Left)[..], &self.options(g, Player::Right)[..]) {
            ([], []) => Some(0.0),
            (&[left], []) => Some(self.as_number(left)? + 1.0),
            ([], &[right]) => Some(self.as_number(right)? - 1.0),
            (&[left], &[right]) => {
                let low = self.as_number(left)?;
                let high = self.as_number(right)?;
                (low < high).then_some((low + high) / 2.0)
            }
            _ => None,
        }
    }

    fn stop(&self, g: usize, player: Player) -> f64 {
        let stops = self.options(g, player).into_iter().map(|option| self.stop(option, !player));
        self.as_number(g).unwrap_or_else(|| best(player, stops))
    }

    fn height(&self, g: usize) -> usize {
        let options = Player::BOTH.into_iter().flat_map(|player| self.options(g, player));
        options.map(|option| self.height(option) + 1).max().unwrap_or(0)
    }

    /// Both walls at each sampled tax, and the first sample at which they meet.
    fn walls(&self, g: usize) -> ([Vec<f64>; 2], usize) {
        let count = SAMPLES * HIGHEST_TAX;
        if let Some(number) = self.as_number(g) {
            return ([vec![number; count], vec![number; count]], 0);
        }
        let mut walls = Player::BOTH.map(|player| {
            let options: Vec<_> =
                self.options(g, player).into_iter().map(|option| self.walls(option).0).collect();
            let score = |sample: usize| {
                let scores = options.iter().map(|walls| walls[!player as usize][sample]);
                best(player, scores) - player.orient(tax(sample))
            };
            (0..count).map(score).collect::<Vec<f64>>()
        });
        let meeting = (0..count).find(|&sample| walls[0][sample] <= walls[1][sample]).unwrap();
        let mean = walls[0][meeting];
        walls.iter_mut().for_each(|wall| wall[meeting..].fill(mean));
        (walls, meeting)
    }

    /// Whether `player` wins the sum of `parts` when the opponent moves first, by playing it out.
    fn wins_second(&self, player: Player, parts: &[usize]) -> bool {
        fn search(
            trees: &Trees,
            player: Player,
            parts: Vec<usize>,
            known: &mut HashMap<(Player, Vec<usize>), bool>,
        ) -> bool {
            if let Some(&result) = known.get(&(player, parts.clone())) {
                return result;
            }
            let result = (0..parts.len()).all(|index| {
                trees.options(parts[index], !player).into_iter().all(|option| {
                    let mut after = parts.clone();
                    after[index] = option;
                    !search(trees, !player, after, known)
                })
            });
            known.insert((player, parts), result);
            result
        }
        search(self, player, parts.to_vec(), &mut HashMap::new())
    }
}

fn lines(explanation: &Explanation, topic: Topic) -> impl Iterator<Item = &Line> {
    let sections = explanation.sections.iter().filter(move |section| section.topic == topic);
    sections.flat_map(|section| &section.lines)
}

fn field(text: &Option<String>) -> &str {
    text.as_deref().unwrap()
}

#[test]
fn stops_and_birthdays_follow_from_the_options() {
    let mut rng = rng(37);
    let mut count = 0;
    for _ in 0..150 {
        let trees = Trees::default();
        let game = random_game(&mut rng, 3);
        for (name, player) in [("left_stop", Player::Left), ("right_stop", Player::Right)] {
            let working = explained(&format!("{name}({game})"), None);
            let g = trees.replay(&working, Some(trees.read(&working.game)));
            assert_eq!(fraction(field(&working.answer)), trees.stop(g, player), "{game}");
            for line in lines(&working, Topic::Stops) {
                let stop = trees.stop(trees.read(field(&line.game)), line.player.unwrap());
                assert_eq!(fraction(field(&line.value)), stop, "{line:?}");
                count += 1;
            }
        }
        let working = explained(&format!("birthday({game})"), None);
        assert_eq!(lines(&working, Topic::Birthday).last().unwrap().value, working.answer);
        assert_eq!(field(&working.answer), trees.height(trees.read(&working.value)).to_string());
        for line in lines(&working, Topic::Birthday) {
            assert_eq!(field(&line.value), trees.height(trees.read(field(&line.game))).to_string());
        }
    }
    assert!(count > 100);
}

#[test]
fn walls_are_the_scores_under_each_tax() {
    let mut rng = rng(38);
    let mut bent = 0;
    for _ in 0..150 {
        let trees = Trees::default();
        let [a, b, c] = [0; 3].map(|_| random_game(&mut rng, 1));
        let [high, middle, low] = [0; 3].map(|_| rng.random_range(0..4));
        let game = format!("{{{{{a} + {high}|{b}}},{middle}|{{{c}|-{low}}} - 1}}");
        let working = explained(&format!("temperature({game})"), None);
        for line in lines(&working, Topic::Cooling) {
            let g = trees.read(field(&line.game));
            if let Some(player) = line.player {
                let option = trees.read(field(&line.option));
                assert!(trees.options(g, player).contains(&option));
                let wall = &trees.walls(option).0[!player as usize];
                for sample in (0..wall.len()).step_by(16) {
                    let score = wall[sample] - player.orient(tax(sample));
                    assert_eq!(wall_at(field(&line.value), tax(sample)), score, "{line:?}");
                }
                bent += usize::from(field(&line.value).contains("then"));
            } else {
                let (walls, meeting) = trees.walls(g);
                assert_eq!(fraction(field(&line.temperature)), tax(meeting), "{line:?}");
                assert_eq!(fraction(field(&line.value)), walls[0][meeting], "{line:?}");
            }
        }
        if let Some(last) = lines(&working, Topic::Cooling).last() {
            assert_eq!(last.temperature, working.answer);
            assert_eq!(last.value, explained(&format!("mean({game})"), None).answer);
        }
    }
    assert!(bent > 20);
}

#[test]
fn each_part_has_a_winning_move_exactly_if_the_working_says_so() {
    let mut rng = rng(39);
    let mut verdicts = Vec::new();
    for _ in 0..100 {
        let trees = Trees::default();
        let texts = [0; 3].map(|_| explained(&random_game(&mut rng, 1), None).value);
        let parts = texts.each_ref().map(|text| trees.read(text));
        let working = explained(&texts.join(" + "), None);
        for line in lines(&working, Topic::Parts) {
            let player = line.player.unwrap();
            let index = field(&line.part)[1..].parse::<usize>().unwrap() - 1;
            let wins = |option: usize| {
                let mut after = parts;
                after[index] = option;
                trees.wins_second(player, &after)
            };
            let options = trees.options(parts[index], player);
            assert_eq!(line.option.is_none(), options.is_empty(), "{line:?}");
            let Some(option) = &line.option else { continue };
            assert!(options.contains(&trees.read(option)), "{line:?}");
            assert_eq!(line.wins, Some(wins(trees.read(option))), "{line:?}");
            assert_eq!(line.wins, Some(options.into_iter().any(wins)), "{line:?}");
            if line.text.contains("number avoidance") && line.wins == Some(true) {
                let mut others = lines(&working, Topic::Parts).filter(|o| o.player == line.player);
                assert!(others.any(|o| o.wins == Some(true) && !o.text.contains("avoidance")));
            }
            verdicts.push(line.wins);
        }
    }
    assert!(verdicts.contains(&Some(true)) && verdicts.contains(&Some(false)));
}

#[test]
fn comparisons_and_remaining_options_agree_with_the_definition() {
    let mut rng = rng(40);
    for _ in 0..100 {
        let trees = Trees::default();
        let texts = [0; 2].map(|_| random_game(&mut rng, 2));
        let workings = texts.each_ref().map(|text| explained(text, None));
        let [g, h] = workings.each_ref().map(|working| trees.read(&working.game));
        let greater = trees.at_least(g, h) && !trees.at_least(h, g);
        for (sign, truth) in
            [(">", greater), ("<=", trees.at_least(h, g)), ("==", trees.equal(g, h))]
        {
            let working = explained(&format!("{} {sign} {}", texts[0], texts[1]), None);
            assert_eq!(working.answer, Some(truth.to_string()), "{working:?}");
        }
        let form = trees.read(&workings[0].value);
        for line in lines(&workings[0], Topic::Canonical) {
            let player = line.player.unwrap();
            let option = trees.read(field(&line.option));
            assert!(trees.options(form, player).contains(&option));
            let confused = trees.options(option, !player).into_iter();
            let confused = confused.filter(|&r| !trees.at_least(r, g) && !trees.at_least(g, r));
            assert_eq!(line.text.matches("confused").count(), confused.count(), "{line:?}");
        }
    }
}

#[test]
fn nim_is_added_in_binary_and_every_winning_move_is_named() {
    let mut rng = rng(41);
    for _ in 0..50 {
        let trees = Trees::default();
        let mut stars = Vec::new();
        for _ in 0..8 {
            stars.push(trees.game([stars.clone(), stars.clone()]));
        }
        let heaps = [0; 3].map(|_| rng.random_range(1..8_usize));
        let call = format!("nim({}, {}, {})", heaps[0], heaps[1], heaps[2]);
        let working = explained(&call, Some("2".into()));
        let rows = &working.steps[1].binary;
        for row in rows {
            assert_eq!(u64::from_str_radix(&row.digits, 2).unwrap().to_string(), row.size);
        }
        for column in 0..rows[0].digits.len() {
            assert_eq!(
                rows.iter().filter(|row| row.digits[column..].starts_with('1')).count() % 2,
                0
            );
        }
        let named = lines(&working, Topic::Moves).map(|line| line.text.to_lowercase());
        let named: Vec<String> = named.chain(working.remarks.clone()).collect();
        for (index, &heap) in heaps.iter().enumerate() {
            for smaller in 0..heap {
                let mut after = heaps.map(|heap| stars[heap]);
                after[index] = stars[smaller];
                let words = format!("reducing heap {index} from {heap} to {smaller},");
                let is_named = named.iter().any(|text| text.contains(&words));
                assert_eq!(is_named, trees.wins_second(Player::Left, &after), "{call}: {words}");
            }
        }
    }
    let large = run("explain 'nim(1000000, 5)'").out;
    assert!(large.contains("wins by reducing heap 0 from 1000000 to 5"), "{large}");
}

#[test]
fn no_step_leaves_the_game_as_it_was() {
    for game in ["^+*", "{1|0}", "1/2 + 1/4", "*2 + *3", "{2|0} + 1"] {
        let report = json(&format!("explain '{game}'"));
        let results = report["steps"].as_array().unwrap().iter().map(|step| &step["result"]);
        let forms: Vec<_> = std::iter::once(&report["game"]).chain(results).collect();
        assert!(forms.windows(2).all(|pair| pair[0] != pair[1]), "{game}");
    }
}

#[test]
fn every_way_to_write_a_question_is_explained() {
    for (question, answer) in [
        ("stop({4|1}, Right)", "1"),
        ("{4|1}.Temperature", "3/2"),
        ("{4|0}.Cool(1).Mean", "2"),
        ("outcome_class(^*)", "N"),
        ("temperature(3/4)", "-1/4"),
    ] {
        assert_eq!(field(&explained(question, None).answer), answer, "{question}");
    }
}

#[test]
fn heaps_have_the_numbers_that_moves_gives_them() {
    let working = explained("nim(0, 1, 0, 2)", None);
    let labels: Vec<&str> = working.steps[1].binary.iter().map(|row| &row.label[..]).collect();
    assert_eq!(labels, ["H1", "H3", "sum"]);
    assert!(working.remarks[0].contains("reducing heap 3 from 2 to 1"));
    assert!(
        run("moves '0 1 0 2' --ruleset nim --player left").out.contains("2 counters from heap 3")
    );
    let part = json("explain --position '9 1 4 2; 2 3' --ruleset subtraction --expand H2");
    assert!(part["game"].as_str().unwrap().contains("(\"4;"), "{part}");
}

#[test]
fn a_hot_sum_names_a_move_with_the_best_stop() {
    let mut rng = rng(42);
    let mut places = Vec::new();
    let mut sums =
        vec![vec!["{1|-1}".to_owned(), "{0|{-1|-12}}".to_owned(), "{{9|0}|-1}".to_owned()]];
    for _ in 0..60 {
        let parts = [0; 3].map(|_| {
            let [a, b, c] = [0; 3].map(|_| rng.random_range(1..7));
            if rng.random() {
                format!("{{{a}|-{b}}}")
            } else {
                format!("{{{{{}|{a}}}|-{c}}}", a + b)
            }
        });
        sums.push(parts.into());
    }
    /// The final score when the players move in turn until every part is a number.
    fn score(trees: &Trees, parts: &[usize], player: Player) -> f64 {
        let mut scores = Vec::new();
        for index in (0..parts.len()).filter(|&index| trees.as_number(parts[index]).is_none()) {
            for option in trees.options(parts[index], player) {
                let mut after = parts.to_vec();
                after[index] = option;
                scores.push(score(trees, &after, !player));
            }
        }
        if scores.is_empty() {
            return parts.iter().map(|&part| trees.as_number(part).unwrap()).sum();
        }
        best(player, scores.into_iter())
    }
    for texts in sums {
        let trees = Trees::default();
        let parts: Vec<usize> = texts.iter().map(|text| trees.read(text)).collect();
        let working = explained(&texts.join(" + "), None);
        let index = |line: &Line| field(&line.part)[1..].parse::<usize>().unwrap() - 1;
        let mut temperatures = Vec::new();
        for line in lines(&working, Topic::Temperatures) {
            let (walls, meeting) = trees.walls(parts[index(line)]);
            assert_eq!(fraction(field(&line.temperature)), tax(meeting), "{line:?}");
            assert_eq!(fraction(field(&line.value)), walls[0][meeting], "{line:?}");
            temperatures.push(meeting);
        }
        let sections: Vec<_> =
            working.sections.iter().filter(|s| s.topic == Topic::Scores).collect();
        for (player, pair) in Player::BOTH.into_iter().zip(sections.chunks(2)) {
            let stop = score(&trees, &parts, player);
            let mut best_moves = Vec::new();
            for line in &pair[0].lines {
                let mut after = parts.clone();
                after[index(line)] = trees.read(field(&line.option));
                let result = score(&trees, &after, !player);
                assert_eq!(fraction(field(&line.value)), result, "{line:?}");
                assert!(line.text.ends_with(&format!("= {}.", field(&line.value))), "{line:?}");
                if result == stop {
                    best_moves.push(line);
                }
            }
            let named = best_moves.iter().find(|line| {
                pair[1].text.contains(&format!(
                    "to {} in {},",
                    field(&line.option),
                    field(&line.part)
                ))
            });
            let named = named.unwrap();
            let is_hottest =
                |line: &Line| temperatures.iter().all(|&t| t <= temperatures[index(line)]);
            assert_eq!(pair[1].text.contains("not the hottest"), !is_hottest(named));
            let mut rivals = best_moves.iter().filter(|line| line.wins == named.wins);
            assert_eq!(rivals.any(|line| is_hottest(line)), is_hottest(named));
            places.push(is_hottest(named));
        }
    }
    assert!(places.contains(&true) && places.contains(&false));
}

#[test]
fn the_mex_table_agrees_with_the_value_of_each_heap() {
    for (ruleset, rules) in [("subtraction", "1 3 4"), ("octal", "0.77"), ("octal", "0.137")] {
        let call = |size: usize| format!("{ruleset}(\"{size}; {rules}\")");
        let working = explained(&call(10), None);
        assert_eq!(lines(&working, Topic::Mex).count(), 11);
        for (size, line) in lines(&working, Topic::Mex).enumerate() {
            assert_eq!(
                v(&format!("*{}", field(&line.value))),
                v(&explained(&call(size), None).value)
            );
        }
    }
    let long = run("explain --position '500; 1 3 4' --ruleset subtraction").out;
    assert!(long.contains("its limit, size 100") && long.contains("93 lines are folded"), "{long}");
}

#[test]
fn the_terms_of_a_stalk_add_up_to_its_value() {
    let mut rng = rng(43);
    for length in (1..9).cycle().take(40) {
        let stalk: String = (0..length).map(|_| if rng.random() { 'B' } else { 'R' }).collect();
        let call = format!("hackenbush(\"{stalk}\")");
        let working = explained(&call, None);
        assert_eq!(working.game, call);
        let text = &lines(&working, Topic::Stalks).next().unwrap().text;
        let terms = text.split_once("worth ").unwrap().1.split(['=', '.']).next().unwrap();
        let terms = terms.replace("- ", "-").replace("+ ", "");
        let terms: Vec<f64> = terms.split_whitespace().map(fraction).collect();
        assert_eq!(terms.len(), length);
        assert_eq!(terms.iter().sum::<f64>(), fraction(&working.value), "{text}");
    }
    for other in ["BGR", "ground-1:L 1-2:R 1-3:R"] {
        let working = explained(&format!("hackenbush(\"{other}\")"), None);
        assert_eq!(lines(&working, Topic::Stalks).count(), 0);
    }
}

#[test]
fn an_expression_and_a_board_are_told_apart() {
    for game in ["{0,*|1}", "{0,*|1} + nim(2)"] {
        assert_eq!(
            json(&format!("explain --position '{game}'")),
            json(&format!("explain '{game}'"))
        );
    }
    assert!(run("explain 'x.|.#|.o'").err.contains("--position"));
    assert!(!run("explain '{0|'").err.contains("--position"));
}
