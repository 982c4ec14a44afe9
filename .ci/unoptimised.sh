# Sourced at the root. The checks that share one unoptimised build of Burn must all have the same settings.
export CARGO_TARGET_DIR=$PWD/target/outside CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
unoptimised=(--config 'profile.dev.package."*".opt-level=0')
