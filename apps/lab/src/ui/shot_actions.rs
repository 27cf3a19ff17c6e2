//! What the controls on the shot's page do.

use super::ShotAction;
use crate::{Keyframe, Lab, MOVES, Shot, Timeline};
use alloc::format;
use wobble_kit::storage::Recoverable;

impl Lab {
    pub(super) fn handle_shot_action(&mut self, action: ShotAction) {
        let replaces_keys = matches!(action, ShotAction::Move(_) | ShotAction::ClearKeys);
        let drops_keys = replaces_keys && self.simulation.setup.has_user_work();
        if self.edit(|lab| lab.apply_shot_action(action)) {
            self.has_dropped_keys = drops_keys;
        }
    }

    fn apply_shot_action(&mut self, action: ShotAction) {
        let camera = self.camera();
        let timeline = &mut self.timeline;
        let setup = &mut self.simulation.setup;
        let when = timeline.position(&setup.shot);
        match action {
            ShotAction::Move(index) => {
                setup.shot = MOVES[index].shot(setup.camera, setup.shot.seconds);
                *timeline = Timeline::playing();
            }
            ShotAction::Play if timeline.is_playing() => timeline.stop(setup),
            ShotAction::Play => timeline.play(&setup.shot),
            ShotAction::SetKey if setup.shot.has_room_at(when) => {
                timeline.stop(setup);
                timeline.mark_edited();
                setup.shot.set(Keyframe { when, camera });
            }
            ShotAction::SetKey => {
                self.notice.show(&format!("A shot has {} keys at most.", Shot::MAX_KEYS));
            }
            ShotAction::RemoveKey => setup.shot.remove(when),
            ShotAction::ClearKeys => {
                setup.shot = Shot::new(setup.shot.seconds, false, Keyframe { when: 0.0, camera });
                setup.camera = camera;
                *timeline = Timeline::default();
            }
            ShotAction::Loop => setup.shot.loops ^= true,
        }
    }
}
