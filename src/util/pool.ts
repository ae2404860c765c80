/**
 * Gives each job exclusive use of one of a fixed set of resources, such as workers. Waiting jobs are served first in,
 * first out.
 */
export class ResourcePool<Resource> {
  private readonly idleResources: Resource[];
  private readonly waiters: ((resource: Resource) => void)[] = [];

  constructor(resources: Resource[]) {
    this.idleResources = [...resources];
  }

  async use<T>(job: (resource: Resource) => Promise<T>): Promise<T> {
    const resource = this.idleResources.pop() ?? (await new Promise<Resource>((resolve) => this.waiters.push(resolve)));
    try {
      return await job(resource);
    } finally {
      const nextWaiter = this.waiters.shift();
      if (nextWaiter) nextWaiter(resource);
      else this.idleResources.push(resource);
    }
  }
}
