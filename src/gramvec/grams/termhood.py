"""Which grams a person would call terms: names, compounds and phrasal verbs, but no fragments or filler."""

import math

import numpy as np

from gramvec.corpus.positions import Offsets
from gramvec.corpus.stream import END, Ids, Stream
from gramvec.grams.candidates import Candidates, Scores
from gramvec.grams.habits import TELLING, Habits, Mask
from gramvec.grams.surroundings import UNUSED, Surroundings, surroundings
from gramvec.job import Job
from gramvec.kernels.maths import portable_log
from gramvec.room import MIB, fit

_A_GRAM = 800  # bytes for its surroundings, and for the work on them
_FIRM = 0.55  # association of the examples from which habits are learned
_FIXED = 0.7  # association of a gram that begins or ends with a very common function word: "de facto"
_EVIDENCE = 45  # count times mutual information; a rare gram needs a stronger bond than a common one
_USUAL_COUNT, _COUNT_BONUS = 20, 0.12  # a gram's support is its association, plus this much of log(count / usual)
_AMPLE_COUNT = 200  # more adds nothing, or "of the" would need no bond at all

# The support that a gram needs.
_TWO_WORDS = 0.15  # "young man"
_MORE_WORDS = 0.4  # most of these are free combinations
_DOUBTFUL_EDGE = 0.45  # begins or ends with what may be a function word: "little rock"
_NUMBER_OR_VERB = 0.6  # "apollo 11", but not "aged 82" or "club was founded"

_LEAST_LEFT, _LEAST_RIGHT = 0.1, 0.35  # fit plus support
_ALONE_SHARE = 0.12  # "native american" mostly leads on to a noun, but this often it closes a clause
_FRAGMENT_SHARE = 0.8  # "york knicks" is a fragment, since "new" nearly always stands before it
_LINK_SHARE = 0.02  # of the function words inside terms
_VERY_COMMON = 1 / 1000  # of the text

_VERB_START, _VERB_CLOSING = -0.5, 1.5  # a last word that fits a term's start no better, nor closes clauses more
_PHRASAL_START = -0.3  # both words of a phrasal verb fit a term's start no better than this
_PARTICLE_SHARE, _AUXILIARY_SHARE = 1 / 5000, 1 / 700  # of the text
_PARTICLE_INFORMATION, _PARTICLE_CLOSING = 3.5, 0.3
_VERB_INFORMATION = 2.7  # once a word is known for a particle, a weaker bond will do
_PARTICLE_REACH = 0.125  # a particle follows at least this share of as many verbs as the busiest one does
_BOUND_INFORMATION, _BOUND_SHARE = 4, 0.65  # "rely" hardly occurs without "on"
_BOUND_ENDING = -0.5  # "on" may follow a term too, but the "not" of "did not" may not


def association_floor(words: int) -> int:
    """The count that a phrase needs: 4 in a million words, rising to 20 in 25 million."""
    return min(20, max(4, math.isqrt(words) // 250))


def terms_among(found: Candidates, text: Stream, job: Job) -> Mask:
    support = found.association + _COUNT_BONUS * portable_log(np.minimum(found.counts, _AMPLE_COUNT) / _USUAL_COUNT)
    bonded = (support >= _TWO_WORDS) & (found.counts * found.information >= _EVIDENCE)
    grams, support = found[bonded], support[bonded]
    association, information = found.association[bonded], found.information[bonded]
    needed = found.peak_bytes + _A_GRAM * len(grams) + 10 * text.counts.nbytes + 16 * MIB
    threads = fit(
        job, f"judging {len(grams):,} grams", needed, 8 * MIB, "raise min_count or lower phrase_length"
    ).threads
    around = surroundings(text.ids, grams, threads)
    rare = text.counts[grams.ends].max(axis=1) <= TELLING * text.summary.words
    examples = rare & (association >= _FIRM)
    habits = Habits.learn(text, Surroundings(around.before[examples], around.after[examples]))
    function_words = habits.function_words(grams, association)

    left, right = _fits(grams, around, habits)
    sampled = np.count_nonzero(around.after != UNUSED, axis=1)
    stands_alone = np.count_nonzero(around.after == END, axis=1) >= _ALONE_SHARE * sampled
    placed_as_term = (left + support >= _LEAST_LEFT) & (right + support >= np.where(stands_alone, 0, _LEAST_RIGHT))

    numbers, words = _numbers_and_words(grams, text)
    numbered = numbers > 0
    very_common = function_words & (habits.shares > _VERY_COMMON)
    filler = very_common[grams.ends].any(axis=1) & (association < _FIXED)
    nominal = placed_as_term & ~filler & (support >= _needed_support(grams, numbered, function_words, habits))
    nominal &= (words > 0) & _well_linked(grams, nominal, function_words)
    verbal = _phrasal_verbs(grams, information, ~numbered & (left < _PHRASAL_START), habits)
    fragment = _continued(around.before, function_words) | _continued(around.after, function_words)
    terms = np.zeros(len(found), bool)
    terms[bonded] = (nominal | verbal) & ~fragment
    return terms


def _fits(grams: Candidates, around: Surroundings, habits: Habits) -> tuple[Scores, Scores]:
    """Of the left and the right side. A gram's own neighbours are few, so those of its edge words have half the say."""
    left, right = habits.fits(around)
    return (left + habits.starting[grams.ends[:, 0]]) / 2, (right + habits.ending[grams.ends[:, 1]]) / 2


def _needed_support(grams: Candidates, numbered: Mask, function_words: Mask, habits: Habits) -> Scores:
    """Each kind of gram asks for more than the one before."""
    last, function_edges = grams.ends[:, 1], function_words[grams.ends]
    needed = np.where(grams.lengths > 2, _MORE_WORDS, _TWO_WORDS)
    needed[function_edges.any(axis=1)] = _DOUBTFUL_EDGE
    ends_in_verb = (habits.starting[last] < _VERB_START) & (habits.closing[last] < _VERB_CLOSING)
    needed[numbered | ends_in_verb] = _NUMBER_OR_VERB
    return needed


def _numbers_and_words(grams: Candidates, text: Stream) -> tuple[Offsets, Offsets]:
    """How many of each a gram holds. Numbers alone, such as the ids of a graph's nodes, make no term."""
    tokens = text.commonest(int(grams.grams.max(initial=0)) + 1)
    spelled = np.array([token.isalpha() or any(map(str.isalpha, token)) for token in tokens])
    words = np.count_nonzero(spelled[grams.grams] & (grams.grams != END), axis=1)
    return grams.lengths - words, words


def _well_linked(grams: Candidates, likely: Mask, function_words: Mask) -> Mask:
    """A function word may stand inside a term only if it does so in many: "of" and "and", but not "my"."""
    inner = np.where(np.arange(1, grams.grams.shape[1]) < grams.lengths[:, None] - 1, grams.grams[:, 1:], END)
    is_link = (inner != END) & function_words[inner]
    terms_linked = np.bincount(inner[is_link & likely[:, None]], minlength=len(function_words))
    unusual = terms_linked < _LINK_SHARE * terms_linked.sum()
    return np.asarray(~(is_link & unusual[inner]).any(axis=1))


def _phrasal_verbs(grams: Candidates, information: Scores, placed_as_verb: Mask, habits: Habits) -> Mask:
    """A particle follows many verbs and can close a clause ("give up"), or the verb hardly does without it."""
    verb, particle = grams.ends.T
    small_word = (habits.starting[particle] < _PHRASAL_START) & (habits.shares[particle] > _PARTICLE_SHARE)
    pair = (grams.lengths == 2) & placed_as_verb & (habits.shares[verb] < _AUXILIARY_SHARE) & small_word
    closing = pair & (habits.closing[particle] > _PARTICLE_CLOSING)
    verbs_followed = np.bincount(
        particle[closing & (information >= _PARTICLE_INFORMATION)], minlength=len(habits.shares)
    )
    is_particle = verbs_followed >= max(1, _PARTICLE_REACH * verbs_followed.max())
    free = closing & is_particle[particle] & (information >= _VERB_INFORMATION)
    bound = pair & (information >= _BOUND_INFORMATION) & (grams.counts >= _BOUND_SHARE * grams.word_counts[verb])
    bound &= habits.ending[verb] > _BOUND_ENDING
    return np.asarray(free | bound)


def _continued(side: Ids, function_words: Mask) -> Mask:
    """Whether one and the same content word nearly always stands on this side."""
    sizes = np.count_nonzero(side != UNUSED, axis=1)
    middle = np.sort(side, axis=1)[np.arange(len(side)), side.shape[1] - (sizes + 1) // 2]  # a majority holds it
    repeats = np.count_nonzero(side == middle[:, None], axis=1)
    return np.asarray((repeats >= _FRAGMENT_SHARE * sizes) & (middle != END) & ~function_words[middle])
