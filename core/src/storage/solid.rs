//! The solid solver's tables, in place or allocated.

use super::allocated::{BackedPool, pool, slots, table};
use super::in_place::{ArrayPool, array_pool};
use super::{Backing, Capacity, Grouped, GroupedTable, GroupedTableMut, Pool, PoolMut, Slot};
use crate::Joint;
use crate::solid::{
    BLOCKS_PER_JOINT, BatchShare, BodySearch, BodyState, CONTACT_LISTS, Contact, ContactIndex,
    ContactSearch, Island, JointConstraint, JointNode, JointTree, OwnedPart, PlacedHull,
    SolverBody, SparseBlock, TreeNode, VelocityChanges,
};
use core::fmt;
use wide::f32x4;

/// The tables that are state.
#[derive(Debug)]
pub struct SolidState<'a> {
    pub joints: Pool<'a, Joint>,
    pub contacts: GroupedTable<'a, Contact>,
    pub parts: GroupedTable<'a, OwnedPart>,
    #[cfg(feature = "soft")]
    pub soft: &'a dyn super::SoftMemory,
}

#[derive(Debug)]
pub struct SolidTables<'a> {
    pub joints: PoolMut<'a, Joint>,
    pub contacts: GroupedTableMut<'a, Contact>,
    pub parts: GroupedTableMut<'a, OwnedPart>,
    pub scratch: &'a mut dyn ScratchMemory,
    #[cfg(feature = "soft")]
    pub soft: &'a mut dyn super::SoftMemory,
}

/// Lends the scratch tables. Only a tick needs them, so other calls do not pay to gather them.
pub trait ScratchMemory {
    fn tables(&mut self) -> SolidScratch<'_>;
}

impl fmt::Debug for dyn ScratchMemory + '_ {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("ScratchMemory").finish_non_exhaustive()
    }
}

/// The length of each kind of table in an allocated engine.
#[allow(non_snake_case, reason = "they stand for the constants of `SolidArrays`")]
struct Lengths {
    BODIES: usize,
    COLLIDERS: usize,
    CONTACTS: usize,
    JOINTS: usize,
    PARTS: usize,
}

/// Declares the scratch tables, each as `name: [Entry; LENGTH] = unused entry`.
macro_rules! solid_tables {
    ($($(#[$doc:meta])* $name:ident: [$entry:ty; $length:ident] = $unused:expr,)*) => {
        /// Room to work in. No result depends on what it holds at the start of a tick.
        #[derive(Debug)]
        pub struct SolidScratch<'a> {
            $($(#[$doc])* pub $name: &'a mut [$entry],)*
            /// The world whose colliders were last put in the tree.
            pub collider_tree_world: &'a mut Option<Slot>,
        }

        pub struct SolidArrays<
            const BODIES: usize,
            const COLLIDERS: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const PARTS: usize,
            const SOFT_BODIES: usize,
            const DROPS: usize,
        > {
            joints: ArrayPool<Joint, JOINTS>,
            contacts: ([Contact; CONTACTS], usize),
            parts: ([OwnedPart; PARTS], usize),
            scratch: ScratchArrays<BODIES, COLLIDERS, CONTACTS, JOINTS, PARTS>,
            #[cfg(feature = "soft")]
            soft: super::soft::SoftArrays<SOFT_BODIES, DROPS>,
        }

        struct ScratchArrays<
            const BODIES: usize,
            const COLLIDERS: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const PARTS: usize,
        > {
            collider_tree_world: Option<Slot>,
            $($name: [$entry; $length],)*
        }

        impl<
            const BODIES: usize,
            const COLLIDERS: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const PARTS: usize,
        > ScratchMemory for ScratchArrays<BODIES, COLLIDERS, CONTACTS, JOINTS, PARTS> {
            solid_tables!(@scratch $($name)*);
        }

        pub struct SolidBacked<B: Backing> {
            joints: BackedPool<B, Joint>,
            contacts: (B::Table<Contact>, usize),
            parts: (B::Table<OwnedPart>, usize),
            scratch: ScratchBacked<B>,
            #[cfg(feature = "soft")]
            soft: super::soft::SoftBacked<B>,
        }

        struct ScratchBacked<B: Backing> {
            collider_tree_world: Option<Slot>,
            $($name: B::Table<$entry>,)*
        }

        impl<B: Backing> ScratchMemory for ScratchBacked<B> {
            solid_tables!(@scratch $($name)*);
        }

        impl<
            const BODIES: usize,
            const COLLIDERS: usize,
            const CONTACTS: usize,
            const JOINTS: usize,
            const PARTS: usize,
            const SOFT_BODIES: usize,
            const DROPS: usize,
        > SolidArrays<BODIES, COLLIDERS, CONTACTS, JOINTS, PARTS, SOFT_BODIES, DROPS> {
            pub const fn new() -> Self {
                Self {
                    joints: array_pool(),
                    contacts: ([Contact::BLANK; CONTACTS], 0),
                    parts: ([OwnedPart::BLANK; PARTS], 0),
                    #[cfg(feature = "soft")]
                    soft: super::soft::SoftArrays::new(),
                    scratch: ScratchArrays {
                        collider_tree_world: None,
                        $($name: [$unused; $length],)*
                    },
                }
            }

            solid_tables!(@methods);
        }

        impl<B: Backing> SolidBacked<B> {
            pub fn new(capacity: &Capacity) -> Self {
                let lengths = Lengths::new(capacity);
                Self {
                    joints: pool::<B, _>(lengths.JOINTS),
                    contacts: (table(Contact::BLANK, lengths.CONTACTS), 0),
                    parts: (table(OwnedPart::BLANK, lengths.PARTS), 0),
                    #[cfg(feature = "soft")]
                    soft: super::soft::SoftBacked::new(capacity),
                    scratch: ScratchBacked {
                        collider_tree_world: None,
                        $($name: table($unused, lengths.$length),)*
                    },
                }
            }

            solid_tables!(@methods);
        }
    };
    (@scratch $($name:ident)*) => {
        fn tables(&mut self) -> SolidScratch<'_> {
            SolidScratch {
                $($name: self.$name.as_mut(),)*
                collider_tree_world: &mut self.collider_tree_world,
            }
        }
    };
    (@methods) => {
        pub fn state(&self) -> SolidState<'_> {
            SolidState {
                joints: self.joints.pool(),
                contacts: GroupedTable::new(self.contacts.0.as_ref(), self.contacts.1),
                parts: GroupedTable::new(self.parts.0.as_ref(), self.parts.1),
                #[cfg(feature = "soft")]
                soft: &self.soft,
            }
        }

        #[inline]
        pub fn tables(&mut self) -> SolidTables<'_> {
            SolidTables {
                joints: self.joints.pool_mut(),
                contacts: GroupedTableMut { table: self.contacts.0.as_mut(), len: &mut self.contacts.1 },
                parts: GroupedTableMut { table: self.parts.0.as_mut(), len: &mut self.parts.1 },
                scratch: &mut self.scratch,
                #[cfg(feature = "soft")]
                soft: &mut self.soft,
            }
        }
    };
}

solid_tables! {
    solver_bodies: [SolverBody; BODIES] = SolverBody::UNUSED,
    /// It takes one more than there are bodies, which an array's type cannot say.
    states: [[BodyState; 2]; BODIES] = [BodyState::AT_REST; 2],
    body_hulls: [PlacedHull; BODIES] = PlacedHull::UNUSED,
    moved: [Slot; BODIES] = Slot::FIRST,
    near_bodies: [Slot; BODIES] = Slot::FIRST,
    near_nodes: [u16; BODIES] = 0,
    pushed: [Slot; BODIES] = Slot::FIRST,
    impact_bodies: [Slot; BODIES] = Slot::FIRST,
    awake: [Slot; BODIES] = Slot::FIRST,
    islands: [Island; BODIES] = Island::UNUSED,
    body_keys: [u64; BODIES] = 0,
    body_nodes: [TreeNode; BODIES] = TreeNode::UNUSED,
    nodes: [JointNode; BODIES] = JointNode::UNUSED,
    trees: [JointTree; BODIES] = JointTree::UNUSED,
    tree_bodies: [Slot; BODIES] = Slot::FIRST,
    changes: [VelocityChanges; BODIES] = VelocityChanges::UNUSED,
    body_searches: [BodySearch; BODIES] = BodySearch::UNUSED,
    contact_searches: [ContactSearch; CONTACTS] = ContactSearch::UNUSED,
    near_colliders: [Slot; COLLIDERS] = Slot::FIRST,
    collider_keys: [u64; COLLIDERS] = 0,
    collider_nodes: [TreeNode; COLLIDERS] = TreeNode::UNUSED,
    contact_lists: [[ContactIndex; CONTACT_LISTS]; CONTACTS] = [ContactIndex::FIRST; _],
    batches: [BatchShare; CONTACTS] = [f32x4::ZERO; _],
    joint_constraints: [JointConstraint; JOINTS] = JointConstraint::UNUSED,
    sparse_blocks: [[SparseBlock; BLOCKS_PER_JOINT]; JOINTS] = [SparseBlock::UNUSED; _],
    part_hulls: [PlacedHull; PARTS] = PlacedHull::UNUSED,
}

impl Lengths {
    fn new(capacity: &Capacity) -> Self {
        /// More than 65,535 bodies can touch.
        const MOST: u32 = 1 << 20;
        // With no room for contacts there can be no solid world.
        let if_solid = |count: u32| if capacity.contacts > 0 { slots(count) } else { 0 };
        Self {
            BODIES: if_solid(capacity.bodies),
            COLLIDERS: if_solid(capacity.colliders),
            CONTACTS: capacity.contacts.min(MOST) as usize,
            JOINTS: slots(capacity.joints),
            PARTS: capacity.parts.min(MOST) as usize,
        }
    }
}
