/** A row of the table of views, as in engine/src/views.rs. */
export const enum Row {
  Surface,
  X,
  Y,
  Width,
  Height,
  Pose,
  Opacity = 12,
  Length = 14,
}
