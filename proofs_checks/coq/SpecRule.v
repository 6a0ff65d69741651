(* Sections 4, 6 and 7: histogram classifiers, and the repaired rule. *)
From Coq Require Import QArith Reals List Bool.
From SmartRule Require Import Spec.
Import ListNotations.
Open Scope R_scope.

(** * Laws with finitely many atoms *)

(* A law lists its outcomes with their chances, so an expectation is a finite sum. *)
Definition weighted (A : Type) := list (R * A).
Definition expect {A} (d : weighted A) (f : A -> R) : R :=
  fold_right (fun '(w, z) total => w * f z + total) 0 d.
Definition is_law {A} (d : weighted A) : Prop :=
  (forall w z, In (w, z) d -> 0 <= w) /\ expect d (fun _ => 1) = 1.

(* All the sequences of n outcomes, each with the product of its terms' chances. *)
Fixpoint iid {A} (d : weighted A) (n : nat) : weighted (list A) :=
  match n with
  | O => [(1, [])]
  | S n => flat_map (fun '(v, z) => map (fun '(w, s) => (v * w, z :: s)) (iid d n)) d
  end.

Definition one_if (b : bool) : R := if b then 1 else 0.
Definition chance {A} (d : weighted A) (event : A -> bool) : R :=
  expect d (fun z => one_if (event z)).
Definition expect_given {A} (d : weighted A) (event : A -> bool) (f : A -> R) : R :=
  expect d (fun z => one_if (event z) * f z) / chance d event.

(* The atoms are numbered 0, 1, 2, ... in their order round the circle. The label 1 is [true]. *)
Notation labelled := (nat * bool)%type.
Notation sample := (list labelled).

(* Section 2: the misclassification error P[h(X) <> Y]. *)
Definition risk (mu : weighted labelled) (h : nat -> bool) : R :=
  chance mu (fun z => xorb (h (fst z)) (snd z)).

(** * Section 4: partitions *)

(* The cells cover the domain, and two that meet are the same: a cell may be listed twice. *)
Notation region := (nat -> bool).
Definition is_partition (P : list region) : Prop :=
  (forall x, exists C, In C P /\ C x = true) /\
  (forall C D x, In C P -> In D P -> C x = true -> D x = true -> forall y, C y = D y).
Definition whole : region := fun _ => true.
Definition cell_of (P : list region) (x : nat) : region := hd whole (filter (fun C => C x) P).

(* The labels in a cell, in their order. The last of an even number has no vote. *)
Definition labels_in (C : region) (s : sample) : list bool :=
  map snd (filter (fun z => C (fst z)) s).
Definition odd_part (ys : list bool) := if Nat.even (length ys) then removelast ys else ys.
Definition voters (C : region) (s : sample) : list bool := odd_part (labels_in C s).
Definition count_ones (ys : list bool) : nat := length (filter (fun y => y) ys).
Definition majority (ys : list bool) : bool := (length ys <? 2 * count_ones ys)%nat.
Definition histogram (P : list region) (s : sample) (x : nat) : bool :=
  majority (voters (cell_of P x) s).

(* Every cell of P holds at least n points of s. *)
Definition filled (P : list region) (n : nat) (s : sample) : bool :=
  forallb (fun C => (n <=? length (labels_in C s))%nat) P.

(* Lemma 10. A histogram classifier sees only cells and labels, so here and in Lemma 11 it is no
   loss that the law has finitely many atoms. [chance mu snd] is p = P[Y = 1]. *)
Definition lemma_10_statement : Prop :=
  forall mu P n size, is_law mu -> is_partition P -> Nat.Odd n ->
  0 < chance (iid mu size) (filled P n) ->
  expect_given (iid mu size) (filled P n) (fun s => risk mu (histogram P s))
  <= Lhat (chance mu snd) n.

(* Lemma 11's partition Q: it is P if the share of ones in s is in (eps, 1-eps), or else trivial. *)
Definition mixed (eps : R) (ys : list bool) : bool :=
  let X := INR (count_ones ys) in let m := INR (length ys) in
  if Rlt_dec (eps * m) X then if Rlt_dec X ((1 - eps) * m) then true else false else false.
Definition tested (eps : R) (P : list region) (s : sample) : list region :=
  if mixed eps (map snd s) then P else [whole].

(* Lemma 11 as printed is false, even for a fixed partition and odd sizes. Here N(n,eps) is the
   least size that Lemma 9 allows. *)
Definition lemma_11_as_printed : Prop :=
  forall mu P n eps N size, is_law mu -> is_partition P -> Nat.Odd n -> Nat.Odd N ->
  0 < eps < 1 / 2 -> HoldsFrom Lemma9 n eps (Z.of_nat N) ->
  0 < chance (iid mu size) (filled P N) ->
  expect (iid mu N) (fun varsigma =>
    expect_given (iid mu size) (filled P N) (fun tau =>
      risk mu (histogram (tested eps P varsigma) tau)))
  <= expect (iid mu n) (fun sigma => risk mu (histogram [whole] sigma)).
Definition lemma_11_false_statement : Prop := ~ lemma_11_as_printed.

(* Lemma 11, corrected: the counts are tested on Q, the old vote is kept if they fall short, and
   nothing is conditioned on. P is random, and independent of the three samples. *)
Definition lemma_11_corrected_statement : Prop :=
  forall mu partitions n eps N size, is_law mu ->
  is_law partitions -> (forall w P, In (w, P) partitions -> is_partition P) ->
  Nat.Odd n -> Nat.Odd N -> HoldsFrom Lemma9 n eps (Z.of_nat N) ->
  expect partitions (fun P =>
    expect (iid mu n) (fun sigma =>
      expect (iid mu N) (fun varsigma =>
        expect (iid mu size) (fun tau =>
          let Q := tested eps P varsigma in
          risk mu (if filled Q N tau then histogram Q tau else histogram [whole] sigma)))))
  <= L (chance mu snd) n.

(* That bound is the printed one: L(p,n) is the expected error of a vote among n labels. *)
Definition majority_vote_error_statement : Prop :=
  forall mu n, is_law mu -> Nat.Odd n ->
  expect (iid mu n) (fun s => risk mu (histogram [whole] s)) = L (chance mu snd) n.

(** * Section 6: the rule, with the two repairs of docs/proofs/repair.md *)

(* Section 5: the cuts Q make half-open arcs. Two points x <= y share an arc if no cut is in (x,y],
   or if all are. So no cut, or one, leaves the circle whole. Each arc holds a cut or the atom 0. *)
Definition between (x y c : nat) : bool := ((Nat.min x y <? c) && (c <=? Nat.max x y))%nat.
Definition arc (Q : list nat) (x : nat) : region :=
  fun y => forallb (fun c => negb (between x y c)) Q || forallb (between x y) Q.
Definition arcs (Q : list nat) : list region := map (arc Q) (O :: Q).

(* The constants of a step k >= 2. A schedule lists them for k = 2, 3, ... *)
Record stage := { eps_k : Q; N_k : nat; a_k : nat; b_k : nat }.

(* [mixed] for a rational eps, so that the rule can be run. *)
Definition passes (eps : Q) (ys : list bool) : bool :=
  let X := inject_Z (Z.of_nat (count_ones ys)) in let m := inject_Z (Z.of_nat (length ys)) in
  negb (Qle_bool X (eps * m)) && negb (Qle_bool ((1 - eps) * m) X).

(* The pseudo-code's P, Q and H, and the body of its loop: x is the new candidate, A the testing
   block and B the labelling block. *)
Record memory := { candidates : list nat; cut_set : list nat; hypothesis : nat -> bool }.
Definition rule_step (k : stage) (old : memory) (x : nat) (A B : sample) : memory :=
  let P := x :: candidates old in
  let Q := cut_set old in
  (* First repair: the test reads an odd number of labels. *)
  let R := Q ++ filter (fun c => passes (eps_k k) (voters (arc Q c) A)) P in
  (* Second repair: the labelling points are counted in the arcs of R, not in those of P. *)
  if filled (arcs Q) (N_k k) A && filled (arcs R) (a_k k) B
  then {| candidates := P; cut_set := R; hypothesis := histogram (arcs R) B |}
  else {| candidates := P; cut_set := Q; hypothesis := hypothesis old |}.

(* The loop: each step reads 1 + a_k + b_k points, for as long as the sample lasts. *)
Fixpoint rule_loop (schedule : list stage) (now : memory) (unread : sample) : memory :=
  match schedule, unread with
  | k :: later, (x, _) :: s =>
      if (length s <? a_k k + b_k k)%nat then now else
      let A := firstn (a_k k) s in
      let B := firstn (b_k k) (skipn (a_k k) s) in
      rule_loop later (rule_step k now x A B) (skipn (b_k k) (skipn (a_k k) s))
  | _, _ => now
  end.

(* Step 1 labels the whole circle with the first label. *)
Definition rule_start (B : sample) : memory :=
  {| candidates := []; cut_set := []; hypothesis := histogram [whole] B |}.
Definition repaired_rule (schedule : list stage) (s : sample) : memory :=
  rule_loop schedule (rule_start (firstn 1 s)) (skipn 1 s).

Definition rule_error (schedule : list stage) (mu : weighted labelled) (n : nat) : R :=
  expect (iid mu n) (fun s => risk mu (hypothesis (repaired_rule schedule s))).

(* All that monotonicity needs of a schedule; b is the b_k of the step before, and b_1 = 1.
   A schedule that is admissible in docs/proofs/repair.md meets it: N_k and b_k are odd there,
   N_k >= N(b_(k-1), eps_k) is the [HoldsFrom], and N_k <= a_k <= b_k because Lemma 15 needs at
   least as many points as it puts in one arc. An irrational eps_k may be raised to a rational that
   gives the same tests on up to a_k labels; as L <= Lhat, raising it keeps [HoldsFrom].
   These two remarks are prose: Coq does not check them. *)
Fixpoint admissible_after (b : nat) (schedule : list stage) : Prop :=
  match schedule with
  | [] => True
  | k :: later =>
      Nat.Odd (N_k k) /\ Nat.Odd (b_k k) /\ (N_k k <= b_k k)%nat /\
      HoldsFrom Lemma9 b (Q2R (eps_k k)) (Z.of_nat (N_k k)) /\
      admissible_after (b_k k) later
  end.
Definition admissible := admissible_after 1.

(* Section 7, corrected: the expected error of the repaired rule never rises. *)
Definition section_7_corrected_statement : Prop :=
  forall schedule mu n, admissible schedule -> is_law mu -> (1 <= n)%nat ->
  rule_error schedule mu (n + 1) <= rule_error schedule mu n.

(* The same for an infinite schedule. A sample of n points cannot reach beyond step n + 1. *)
Definition section_7_corrected_infinite_statement : Prop :=
  forall (stages : nat -> stage) mu n, let first m := map stages (seq 2 m) in
  (forall m, admissible (first m)) -> is_law mu -> (1 <= n)%nat ->
  rule_error (first (n + 1)%nat) mu (n + 1) <= rule_error (first n) mu n.

(* This is not vacuous. Every admissible schedule, the empty one included, goes on with any
   eps > 0 and all large enough blocks. *)
Definition schedules_extend_statement : Prop :=
  forall schedule eps, admissible schedule -> 0 < Q2R eps ->
  exists N, forall a b, Nat.Odd b -> (N <= b)%nat ->
  admissible (schedule ++ [{| eps_k := eps; N_k := N; a_k := a; b_k := b |}]).

(* And the error can fall: here from L(1/4,1) to L(1/4,3), as step 2 ends. *)
Definition rule_example_statement : Prop :=
  let schedule := [{| eps_k := 1 # 4; N_k := 1; a_k := 1; b_k := 3 |}] in
  let mu := [(1 / 4, (0%nat, true)); (3 / 4, (1%nat, false))] in
  admissible schedule /\ is_law mu /\
  rule_error schedule mu 5 = 3 / 8 /\ rule_error schedule mu 6 = 21 / 64.
