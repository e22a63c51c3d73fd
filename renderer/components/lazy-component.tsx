import { useEffect, useState, type ComponentType } from 'react'

const loaders = new WeakMap<object, () => Promise<unknown>>()

/**
 * Returns a component whose code is loaded after the first paint. Unlike React's `lazy`, it never suspends, so a
 * fallback never hides a screen that is ready.
 */
export function createLazyComponent<Props extends object>(
  importComponent: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  let cachedComponent: ComponentType<Props> | undefined
  const loadComponent = async () => (cachedComponent ??= await importComponent())

  function LazyComponent(props: Props) {
    const [LoadedComponent, setLoadedComponent] = useState(() => cachedComponent)
    useEffect(() => {
      void loadComponent().then((component) => setLoadedComponent(() => component))
    }, [])
    return LoadedComponent ? <LoadedComponent {...props} /> : null
  }
  loaders.set(LazyComponent, loadComponent)
  return LazyComponent
}

/**
 * Loads `components` (results of `createLazyComponent`) in an idle callback after `delayMs`. Pass only those that are
 * one click away, so the others use no memory.
 */
export function preloadComponents(components: readonly object[], delayMs = 0): void {
  setTimeout(
    () => requestIdleCallback(() => components.forEach((component) => void loaders.get(component)?.())),
    delayMs,
  )
}
