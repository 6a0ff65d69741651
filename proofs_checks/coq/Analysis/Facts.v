(** The Facts of docs/proofs/thresholds.md that hold for all sizes, under one import. *)
From SmartRule Require Export Calculus Bowed Beta Vote Envelope Sigma Pieces Mean Pass.
