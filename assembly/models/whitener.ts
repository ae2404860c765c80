// A preconditioner for a dense matrix with few columns, which corrects for their correlations as well as their scales.
// It is the inverse of I + curvature · (X - x̄)ᵀ(X - x̄), estimated from evenly spaced rows.
import { factorCholesky, solveFactored } from "../linalg/cholesky";
import { Matrix } from "../linalg/matrix";
import { Lanes } from "../linalg/vector";
import { Workspace } from "../linalg/workspace";
import { Span } from "../span";

const SAMPLED_ROWS_PER_COLUMN = 10;
/** Added to the unit diagonal, to absorb the rounding error of f32 sums. */
const RIDGE: f32 = 1e-4;

function computeStride(columnCount: i32): i32 {
  return (columnCount + 15) & ~15;
}

@unmanaged
export class Whitener extends Workspace {
  columnCount: i32;
  /** The scales that give the matrix a unit diagonal, and the Cholesky factor of the scaled matrix. */
  scales: Span<f64>;
  factor: Span<f32>;

  /** `inverseDiagonal` holds the reciprocals of the exact diagonal, computed from all rows. */
  static build(pointer: usize, x: Matrix, centre: Span<f64>, inverseDiagonal: Span<f64>, curvature: f64): Whitener {
    const self = Workspace.create<Whitener>(pointer);
    const columnCount = (self.columnCount = x.columnCount);
    const stride = computeStride(columnCount);
    const scales = (self.scales = self.allocate<f64>(columnCount));
    const factor = (self.factor = self.allocateZeros<f32>(columnCount * stride));
    const scaledRow = self.allocateZeros<f32>(stride);
    const step = max(1, x.rowCount / (SAMPLED_ROWS_PER_COLUMN * columnCount));
    const weight = sqrt(curvature * step);
    for (let column = 0; column < columnCount; column++) scales[column] = sqrt(inverseDiagonal[column]);
    for (let row = 0; row < x.rowCount; row += step) {
      const values = x.values.from(x.getRowStart(row));
      for (let column = 0; column < columnCount; column++)
        scaledRow[column] = <f32>((values[column] - centre[column]) * scales[column] * weight);
      addOuterProduct(factor, scaledRow, columnCount);
    }
    for (let column = 0; column < columnCount; column++) {
      const pivot = factor.from(column * stride + column);
      pivot[0] = max<f32>(1, pivot[0] + <f32>inverseDiagonal[column]) * (1 + RIDGE);
    }
    factorCholesky(factor, stride, columnCount, RIDGE);
    return self;
  }

  apply(target: Span<f64>, gradient: Span<f64>): void {
    for (let column = 0; column < this.columnCount; column++) target[column] = gradient[column] * this.scales[column];
    solveFactored(this.factor, computeStride(this.columnCount), this.columnCount, target);
    for (let column = 0; column < this.columnCount; column++) target[column] *= this.scales[column];
  }
}

/** Adds vector · vectorᵀ to the upper triangle of `matrix`. */
function addOuterProduct(matrix: Span<f32>, vector: Span<f32>, size: i32): void {
  for (let row = 0; row < size; row++) {
    const target = matrix.from(row * computeStride(size));
    const rowFactor = f32x4.splat(vector[row]);
    for (let column = row & ~3; column < size; column += 4) {
      target.storeVector(column, Lanes.addProduct32(target.loadVector(column), rowFactor, vector.loadVector(column)));
    }
  }
}

export function getWhitenerBytes(columnCount: i32): usize {
  const stride = computeStride(columnCount);
  return (
    Workspace.headerSize<Whitener>() +
    Workspace.alignedSize<f64>(stride) * 2 +
    Workspace.alignedSize<f32>(columnCount * stride)
  );
}
